"""How colours, doors, cells and poses are written in JSON, and the other words understood."""

from collections.abc import Iterable, Mapping

from ...model import CELLS, DOORS, Colour, Message, Placement, Pose, Side, Size
from .node import Fields, Node
from .spelling import Vocabulary

COLOURS = Vocabulary(
    {colour.value: colour for colour in Colour}, {"rouge": "red", "bleu": "blue", "vert": "green"}
)
SIZES = Vocabulary(
    {size.value: size for size in Size}, {"grand": "large", "moyen": "medium", "petit": "small"}
)
SIDES = Vocabulary({side.value: side for side in Side}, {side.name: side.value for side in Side})
DOOR_NAMES = Vocabulary(
    {door.name: door for door in DOORS}, {" ".join(door.name): door.name for door in DOORS}
)
CELL_NAMES = Vocabulary(
    {cell.name: cell for cell in CELLS}, {" ".join(cell.name): cell.name for cell in CELLS}
)


POSE_KEYS = ("location", "cell", "rotation")


def read_pose(fields: Fields) -> Pose | None:
    location, cell, rotation = fields["location"], fields["cell"], fields["rotation"]
    angles = rotation.point() if rotation.given else (0.0, 0.0, 0.0)
    if not cell.given:
        return Pose(location.point(), angles) if location.given else None
    centre = cell.choice(CELL_NAMES).centre
    if location.given and location.point() != centre:
        cell.refuse(Message("“cell” and “location” disagree: keep one of them"))
    return Pose(centre, angles)


def read_placement(fields: Fields, id_key: str, ids: Vocabulary[str]) -> Placement:
    pose = read_pose(fields)
    if pose is None or not fields[id_key].given:
        missing = "location" if pose is None else id_key
        fields.owner.refuse(Message("The key “{key}” is needed here", key=missing))
    return Placement(fields[id_key].choice(ids), pose)


def read_placements(node: Node, id_key: str, ids: Vocabulary[str]) -> tuple[Placement, ...]:
    keys = Vocabulary.of((id_key, *POSE_KEYS))
    return tuple(read_placement(item.fields(keys), id_key, ids) for item in node.items())


def numbers_json(values: Iterable[float]) -> list[float]:
    return [int(value) if value.is_integer() else value for value in map(float, values)]


def pose_json(pose: Pose | None) -> Mapping[str, object]:
    if pose is None:
        return {}
    rotation = {"rotation": numbers_json(pose.rotation)} if any(pose.rotation) else {}
    return {"location": numbers_json(pose.location), **rotation}


def placement_json(id_key: str, placement: Placement) -> dict[str, object]:
    return {id_key: placement.piece, **pose_json(placement.pose)}
