"""A Document to a .pvpp file. Numbers keep every digit; a key at its default is left out."""

from collections.abc import Mapping

from ...games.rule_sets import storing_rule_set
from ...model import Document, Game, Player, Puzzle, Shape, Traits
from ...model.garbage import collector_paused
from ..disk.errors import AnyPath
from ..json.json_files import write_json
from ..json.pretty import Block, NumberRows, Rows, pretty
from ..json.values import numbers_json, pose_json
from . import keys
from .appearances import appearance_json
from .images import images_json, images_of
from .reader import build_document


def write(document: Document, path: AnyPath) -> None:
    """Saves the document. An earlier file stays whole if this fails."""
    write_json(path, dumps(document), build_document)


@collector_paused()
def dumps(document: Document) -> str:
    layout = document.layout
    content = Block(format=keys.FORMAT, version=version_for(document))
    content |= _unless_empty(
        title=document.title,
        author=document.author,
        shape_set=layout.shape_set,
        covered_mirror=layout.covered_mirror,
        furniture=Rows(
            {"id": p.id, "shape": p.shape, **pose_json(p.pose)} for p in layout.furniture
        ),
        ghosts=Rows(
            {"id": p.id, "colour": p.colour, "size": p.size, **pose_json(p.pose)}
            for p in layout.ghosts
        ),
    )
    if document.puzzle:
        content["puzzle"] = _puzzle(document.puzzle)
    if document.game:
        content["game"] = _game(document.game)
    content |= _unless_empty(  # Last, as they are long.
        shapes=Block({name: shape_json(shape) for name, shape in layout.shapes.items()}),
        images=images_json(images_of(layout.shapes.values())),
    )
    return pretty(content)


def version_for(document: Document) -> int:
    """The earliest version that holds it all, so that earlier releases open what they can."""
    is_plain = all(
        shape.appearance.is_only_paint and shape.traits == Traits() and not shape.mesh.clear_faces
        for shape in document.layout.shapes.values()
    )
    if document.puzzle and document.puzzle.bars_doors:
        return keys.VERSION
    for_shapes = keys.FIRST_VERSION if is_plain else keys.VERSION
    if document.game is None:
        return for_shapes
    if document.game.house_rules:
        return keys.VERSION
    return max(for_shapes, storing_rule_set(document.game.rules).format_version)


def _unless_empty(**values: object) -> Block:
    return Block({key: value for key, value in values.items() if value})


def shape_json(shape: Shape) -> Block:
    mesh = shape.mesh
    paints: dict[str, list[int]] = {}
    for face, paint in enumerate(shape.paints):
        paints.setdefault(paint, []).append(face)
    traits = vars(shape.traits).items()
    content = Block({key: value for key, value in traits if value != getattr(Traits, key)})
    content |= _unless_empty(
        vertices=NumberRows(map(numbers_json, mesh.vertices.tolist())),
        faces=NumberRows([*map(int, face)] for face in mesh.faces),
        mirror_faces=sorted(map(int, mesh.mirror_faces)),
        clear_faces=sorted(map(int, mesh.clear_faces)),
        paints=Block(paints),
    )
    content |= appearance_json(shape.appearance)
    return content


def _puzzle(puzzle: Puzzle) -> Block:
    content = Block(kind=puzzle.kind, doors=[door.name for door in puzzle.doors], free=puzzle.free)
    content |= _unless_empty(level=puzzle.level, note=puzzle.note, bars_doors=puzzle.bars_doors)
    return content


def _game(game: Game) -> Block:
    content = Block(rules=game.rules, seed=game.seed, **_unless_empty(coach=game.coach))
    content |= dict.fromkeys(sorted(game.house_rules), True)
    own_keys = storing_rule_set(game.rules).write(game)
    content.update(players=Rows(map(_player, game.players)), **own_keys)
    return content


def _player(player: Player) -> Mapping[str, object]:
    options = _unless_empty(bot=player.bot, lenient=player.lenient)
    return {"colour": player.colour, "side": player.side, **options}
