"""A Document to a .pvpp file. Numbers keep every digit; a key at its default is left out."""

from collections.abc import Iterable, Mapping

from ..model.document import Document
from ..model.game import Game, Hide, Move, MoveFurniture, Pass, Placement, Player, Roll
from ..model.mesh import Mesh
from ..model.pose import Pose
from ..model.puzzle import Puzzle
from . import words
from .errors import AnyPath
from .json_files import write_json
from .pretty import Block, Rows, pretty
from .reader import build_document


def write(document: Document, path: AnyPath) -> None:
    """An earlier file stays whole if this fails."""
    write_json(path, dumps(document), build_document)


def dumps(document: Document) -> str:
    layout = document.layout
    content = Block(format=words.FORMAT, version=words.VERSION)
    content |= _unless_empty(
        title=document.title,
        author=document.author,
        shape_set=layout.shape_set,
        covered_mirror=layout.covered_mirror,
        furniture=Rows({"id": p.id, "shape": p.shape, **_pose(p.pose)} for p in layout.furniture),
        ghosts=Rows(
            {"id": p.id, "colour": p.colour, "size": p.size, **_pose(p.pose)} for p in layout.ghosts
        ),
    )
    if document.puzzle:
        content["puzzle"] = _puzzle(document.puzzle)
    if document.game:
        content["game"] = _game(document.game)
    if layout.shapes:  # Last, as they are long.
        content["shapes"] = Block({name: _shape(mesh) for name, mesh in layout.shapes.items()})
    return pretty(content)


def _unless_empty(**values: object) -> Block:
    return Block({key: value for key, value in values.items() if value})


def _numbers(values: Iterable[float]) -> list[float]:
    return [int(value) if value.is_integer() else value for value in map(float, values)]


def _pose(pose: Pose | None) -> Mapping[str, object]:
    if pose is None:
        return {}
    rotation = _numbers(pose.rotation) if any(pose.rotation) else None
    return _unless_empty(location=_numbers(pose.location), rotation=rotation)


def _shape(mesh: Mesh) -> Block:
    paints: dict[str, list[int]] = {}
    for face, paint in enumerate(mesh.paints):
        paints.setdefault(paint, []).append(face)
    return _unless_empty(
        vertices=Rows(map(_numbers, mesh.vertices.tolist())),
        faces=Rows([*map(int, face)] for face in mesh.faces),
        mirror_faces=sorted(map(int, mesh.mirror_faces)),
        paints=Block(paints),
    )


def _puzzle(puzzle: Puzzle) -> Block:
    content = Block(kind=puzzle.kind, doors=[door.name for door in puzzle.doors], free=puzzle.free)
    content |= _unless_empty(level=puzzle.level, note=puzzle.note)
    return content


def _game(game: Game) -> Block:
    content = Block(rules=game.rules, seed=game.seed, **_unless_empty(coach=game.coach))
    content.update(players=Rows(map(_player, game.players)), moves=Rows(map(_move, game.moves)))
    return content


def _player(player: Player) -> Mapping[str, object]:
    options = _unless_empty(bot=player.bot, lenient=player.lenient)
    return {"colour": player.colour, "side": player.side, **options}


def _move(move: Move) -> Mapping[str, object]:
    """An empty record is kept: it says that nothing happened, where none says nothing."""
    content: dict[str, object] = {"player": move.player}
    match move:
        case MoveFurniture():
            content |= _placement("move", move.placement)
        case Pass():
            content["pass"] = True
        case Hide():
            content["hide"] = [_placement("ghost", placement) for placement in move.placements]
        case Roll():
            content["roll"] = move.number
            if move.caught is not None:
                content["caught"] = move.caught
    if isinstance(move, MoveFurniture | Roll) and move.settled is not None:
        content["settled"] = [_placement("id", placement) for placement in move.settled]
    return content


def _placement(id_key: str, placement: Placement) -> dict[str, object]:
    return {id_key: placement.piece, **_pose(placement.pose)}
