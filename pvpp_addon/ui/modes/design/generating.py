"""The generator, from the panel."""

from bpy.props import BoolProperty, IntProperty
from bpy.types import Context

from ....model import LEVELS, Document, Message, PvppError, Work
from ....puzzle.generator import generate
from ...core import watch
from ...core.opening import open_document
from ...core.work import LongCommand
from ..solve.browsing import start_solving
from .settings import settings
from .shelf.kits import kept, kit_of

_LAST_SEED = 2**31 - 1


class PVPP_OT_generate_puzzle(LongCommand):
    """Invent a fair puzzle of this level that needs no guess. The higher levels take longer"""

    bl_idname, bl_label = "pvpp.generate_puzzle", "Generate Puzzle"
    needs_hall, replaces_hall = False, True

    level: IntProperty(
        name="Level", default=LEVELS[0], min=LEVELS[0], max=LEVELS[-1], options={"SKIP_SAVE"}
    )
    seed: IntProperty(name="Seed", min=0, max=_LAST_SEED, options={"SKIP_SAVE"})
    show_solution: BoolProperty(
        name="Edit Puzzle",
        description="Open a puzzle as its designer, with the solution showing",
        options={"SKIP_SAVE"},
    )
    use_shelf: BoolProperty(
        name="Shelf",
        description="Use your own pieces, on the shelf or in the hall",
        options={"SKIP_SAVE"},
    )

    def work(self, context: Context) -> Work[Document]:
        if not self.use_shelf:
            return generate(self.level, self.seed)
        shelf = kept(context) if watch.current(context) else []
        if not shelf:
            raise PvppError(Message("The shelf is empty"))
        return generate(self.level, self.seed, kit_of(shelf, "").layout)

    def done(self, context: Context, document: Document) -> Message:
        (open_document if self.show_solution else start_solving)(context, document)
        settings(context).generator_seed = (self.seed + 1) % _LAST_SEED  # The next one is new.
        return Message(
            "“{title}” is level {level}, seed {seed}",
            title=document.title,
            level=self.level,
            seed=self.seed,
        )
