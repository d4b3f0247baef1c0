"""The hall as it stands, for panels, polls and the overlay: read once, until the scene changes."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field

import bpy
from bpy.app import handlers
from bpy.types import ID, Context, Depsgraph, Object, Scene

from ...blender.appearance.images import note_change
from ...blender.appearance.reading.material import material_key
from ...blender.pieces.arrange import tidy
from ...blender.pieces.cloth import is_glass
from ...blender.pieces.parts import piece_above
from ...blender.pieces.surfaces import SceneFacts, is_evaluated
from ...blender.pieces.transforms import world_matrix
from ...blender.pointers import not_none, scene_of
from ...blender.scene.snapshot import HallSnapshot, read_hall
from ...blender.scene.tags import ROLE, Role, find_root, has, local_object, members, properties_of
from ...model import Message, PvppError
from . import viewport
from .handlers import add_handler
from .session import session


@dataclass(frozen=True)
class KnownHall:
    """A scene's hall as last read: its snapshot, why it can't be read, or None if it has none.

    Blender reports no edit to an object that is disabled in viewports, so those are checked.
    """

    hall: HallSnapshot | Message | None
    unreported: Mapping[str, object] = field(default_factory=dict)
    #: The same for the furniture's materials, which may make it see-through.
    paints: Mapping[str, object] = field(default_factory=dict)
    facts: SceneFacts = field(default_factory=dict)

    @property
    def is_stale(self) -> bool:
        edited = (_hidden_state(name) != seen for name, seen in self.unreported.items())
        return any(edited) or any(_paint_state(name) != seen for name, seen in self.paints.items())


def current(context: Context) -> HallSnapshot | None:
    """The hall's snapshot, or None where the scene has no hall or one that can't be read."""
    known = _know(context)
    return known if isinstance(known, HallSnapshot) else None


def required(context: Context) -> HallSnapshot:
    known = _know(context)
    if isinstance(known, HallSnapshot):
        return known
    raise PvppError(known or Message("This scene has no hall: click Build Hall first"))


def read_error(context: Context) -> Message | None:
    """Why the scene's hall can't be read."""
    known = _know(context)
    return known if isinstance(known, Message) else None


def is_dragging(context: Context) -> bool:
    """Whether G, R or S is under way, so that slow checks can wait for its end."""
    running = context.window.modal_operators if context.window else ()
    return any(operator.bl_idname.startswith("TRANSFORM_OT") for operator in running)


def redraw() -> None:
    """Redraw the 3D views, after a change that Blender doesn't know of, such as a new result."""
    for _, area in viewport.all_views():
        area.tag_redraw()


def _has_no_hall(scene: Scene) -> bool:
    known = session.halls.get(scene.session_uid)
    return known is not None and known.hall is None


def _is_rendering() -> bool:
    return bool(bpy.app.is_job_running("RENDER"))


def _know(context: Context) -> HallSnapshot | Message | None:
    scene = scene_of(context)
    depsgraph = context.evaluated_depsgraph_get()  # Pending edits reach `_changed` here.
    known = session.halls.get(scene.session_uid)
    if known is None or known.is_stale:
        known = session.halls[scene.session_uid] = _read(scene, depsgraph, {})
    return known.hall


def _read(scene: Scene, depsgraph: Depsgraph, facts: SceneFacts) -> KnownHall:
    root = find_root(scene)
    if root is None:
        return KnownHall(None)
    objects = [root, *members(scene, root, Role.FURNITURE, Role.GHOST)]
    disabled = [o for o in objects if o.library is None and not is_evaluated(o, depsgraph)]
    unreported = {obj.name: _hidden_state(obj.name) for obj in disabled}
    names = {s.name for obj in disabled if obj[ROLE] == Role.FURNITURE for s in obj.material_slots}
    paints = {name: _paint_state(name) for name in names}
    try:
        return KnownHall(read_hall(scene, depsgraph, facts), unreported, paints, facts)
    except PvppError as error:
        return KnownHall(error.message, unreported, paints)


def _hidden_state(name: str) -> object:
    """A summary of all that can be edited on an object that is disabled in viewports."""
    obj = local_object(name)
    if obj is None:
        return None
    texts = [value for value in properties_of(obj).values() if isinstance(value, str)]
    slots = [(slot.name, is_glass(slot.material)) for slot in obj.material_slots]
    return world_matrix(obj).tobytes(), len(obj.modifiers), texts, slots


def _paint_state(name: str) -> object:
    material = bpy.data.materials.get((name, None))
    return material and material_key(material)


def _changed(scene: Scene, depsgraph: Depsgraph) -> None:
    key = scene.session_uid
    if _has_no_hall(scene) and not depsgraph.id_type_updated("COLLECTION"):
        return  # A hall can only arrive through a collection.
    earlier = session.halls.get(key)
    facts = _still_true(earlier.facts, depsgraph) if earlier else {}
    session.halls.clear()  # Scenes may share a hall.
    for update in depsgraph.updates if depsgraph.id_type_updated("IMAGE") else ():
        if isinstance(update.id, bpy.types.Image):
            note_change(update.id.original)
    if _is_rendering():
        return  # Changing data under a render crashes it.
    if any(_is_of_hall(update.id) for update in depsgraph.updates):
        known = session.halls[key] = _read(scene, depsgraph, facts)
        if isinstance(known.hall, HallSnapshot):
            tidy(scene, known.hall)
        redraw()
    elif find_root(scene) is None:
        session.halls[key] = KnownHall(None)


def _still_true(facts: SceneFacts, depsgraph: Depsgraph) -> SceneFacts:
    """If objects have only moved, as in a drag, the facts about all others. Otherwise no facts."""
    moved = set()
    for update in depsgraph.updates:
        is_move = update.is_updated_transform and not update.is_updated_geometry
        if not (is_move and isinstance(update.id, Object)):
            return {}
        moved.add(not_none(update.id.original).session_uid)
    return {key: fact for key, fact in facts.items() if key[1] not in moved}


def _is_of_hall(block: ID | None) -> bool:
    """Whether it is ours, or hangs from a piece and so may have become a part."""
    if isinstance(block, Object) and piece_above(block):
        return True
    return block is not None and has(block, ROLE)


def _frame_changed(scene: Scene) -> None:
    if not _has_no_hall(scene):
        forget()


def forget() -> None:
    """Read afresh next time: a script may have changed a mesh without telling Blender."""
    session.halls.clear()


def register(cleanup: ExitStack) -> None:
    add_handler(cleanup, _changed, handlers.depsgraph_update_post)
    add_handler(cleanup, _frame_changed, handlers.frame_change_post)
