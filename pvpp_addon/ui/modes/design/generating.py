"""The generator, from the panel."""

from bpy.props import BoolProperty, IntProperty
from bpy.types import Context

from ....model import LEVELS, Document, Message, Work
from ....puzzle.generator import generate
from ...core.opening import open_document
from ...core.work import LongCommand
from ..solve.browsing import start_solving
from .settings import settings

_LAST_SEED = 2**31 - 1


class PVPP_OT_generate_puzzle(LongCommand):
    """Invent a fair puzzle of this level. The higher levels take longer"""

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

    def work(self, context: Context) -> Work[Document]:
        return generate(self.level, self.seed)

    def done(self, context: Context, document: Document) -> Message:
        (open_document if self.show_solution else start_solving)(context, document)
        settings(context).generator_seed = (self.seed + 1) % _LAST_SEED  # The next one is new.
        return Message(
            "“{title}” is level {level}, seed {seed}",
            title=document.title,
            level=self.level,
            seed=self.seed,
        )
