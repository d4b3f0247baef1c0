"""What a file means, and that it means the same however it was saved."""

import json
import unicodedata

import pytest

from pvpp_addon.formats.pvpp.reader import parse, read
from pvpp_addon.games.bonus.moves import Hide, MoveFurniture, Pass, Phase, Roll
from pvpp_addon.games.replay import state_of
from pvpp_addon.model.document import Document
from pvpp_addon.model.game import Placement, Player
from pvpp_addon.model.hall import CELLS, Door, Side
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.puzzle import Puzzle, PuzzleKind
from tests.formats.samples import GAME, PUZZLE, changed, load, places

TEXT = json.dumps(PUZZLE, ensure_ascii=False, indent=1)


def test_a_puzzle():
    document = load(PUZZLE)
    assert (document.title, document.author) == ("Derrière le piano, l’œil", "Zoé")
    assert document.layout.pieces == (
        Furniture("piano", "piano", Pose((2.5, 2, 0), (0, 0, 90))),
        Furniture("paravent", "screen", Pose((0.5, 5.5, 0))),
        Furniture("desk", "desk", None),
        Ghost("red-small-1", Colour.RED, Size.SMALL, Pose((2.5, 3, 0))),
        Ghost("boo", Colour.BLUE, Size.LARGE, Pose((4.5, 1.5, 0), (0, 0, 30))),
    )
    screen = document.layout.shapes["screen"]
    assert screen.mesh.vertices.tolist() == PUZZLE["shapes"]["screen"]["vertices"]
    assert (screen.mesh.faces, screen.mesh.mirror_faces, screen.paints) == (
        ((0, 1, 2, 3),),
        {0},
        ("brass",),
    )
    doors = (Door(Side.SOUTH, 3), Door(Side.WEST, 2))
    assert document.puzzle == Puzzle(doors, ("piano",), PuzzleKind.FREE_HAND, 2, "!")


def test_a_game():
    document = load(GAME)
    game, table = document.game, Placement("table", Pose((3, 3, 0), (0, 0, 45)))
    assert (game.rules, game.seed, game.coach) == ("bonus", 7, True)
    assert document.layout.covered_mirror
    assert game.players == (
        Player(Colour.RED, Side.SOUTH, lenient=0.25),
        Player(Colour.BLUE, Side.NORTH, bot="easy"),
    )
    assert game.moves[:3] == (
        MoveFurniture(Colour.RED, table, settled=None),
        Pass(Colour.BLUE),
        Hide(Colour.RED, (Placement("red-large-1", Pose((3, 4, 0))),)),
    )
    assert game.moves[4] == Roll(Colour.RED, 3, caught=("red-large-1",), settled=(table,))


def test_format_and_version_are_enough():
    assert load({}) == Document()
    assert load({"puzzle": {}}).puzzle == Puzzle()
    assert load({"title": None, "furniture": None, "game": None}) == Document()


def test_left_out_ids_avoid_those_that_are_written():
    layout = load(
        {
            "furniture": [{"shape": "piano"}, {"shape": "piano"}, {"id": "piano-2"}, {}],
            "ghosts": [{}, {"id": "red-small-1"}, {"colour": "green", "size": "large"}],
        }
    ).layout
    assert [piece.id for piece in layout.pieces] == [
        *("piano", "piano-3", "piano-2", "table"),
        *("red-small-2", "red-small-1", "green-large-1"),
    ]


def test_an_id_tells_what_is_left_out():
    layout = load({"furniture": [{"id": "desk-2"}], "ghosts": [{"id": "blue-large-1"}]}).layout
    assert layout.pieces == (
        Furniture("desk-2", "desk"),
        Ghost("blue-large-1", Colour.BLUE, Size.LARGE),
    )


def test_players_take_the_colours_and_sides_that_are_left():
    game = load({"game": {"players": [{}, {"colour": "red", "side": "south"}]}}).game
    assert game.players == (Player(Colour.ORANGE, Side.NORTH), Player(Colour.RED, Side.SOUTH))


@pytest.mark.parametrize("sides", ["SN", "ENW", "NSEW"])
def test_a_move_without_a_player_is_made_by_whoever_is_to_play(sides):
    players = [{"side": side} for side in sides]
    state, moves = state_of(load({"game": {"players": players}})), []
    cells = (cell.name for cell in CELLS)
    while state.to_play:
        if state.phase is Phase.GHOSTS:
            ghosts = state.reserve(state.to_play.colour)[: 1 if state.round == 1 else 2]
            moves.append({"hide": [{"ghost": ghost.id, "cell": next(cells)} for ghost in ghosts]})
        else:
            moves.append({"roll": 1, "caught": []} if state.phase is Phase.LOOK else {"pass": True})
        state = state.after(load({"game": {"players": players, "moves": moves}}).game.moves[-1])
    assert len(moves) == 4 * (2 * len(sides) + 1)


def test_loading_moves_nothing():
    pose = load({"furniture": [{"location": [-40, 0.1 + 0.2, 9], "rotation": [721, -5, 0]}]})
    assert pose.layout.furniture[0].pose == Pose((-40, 0.1 + 0.2, 9), (721, -5, 0))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_encodings(encoding, mark, newline):
    assert parse((mark + TEXT.replace("\n", newline)).encode(encoding)) == load(PUZZLE)


def test_windows_1252_in_a_folder_with_accents_and_spaces(tmp_path):
    path = tmp_path / "mes énigmes" / "à cache-cache.PVPP"
    path.parent.mkdir()
    path.write_bytes(TEXT.encode("cp1252"))
    assert read(path) == load(PUZZLE)


@pytest.mark.parametrize("content", [PUZZLE, GAME], ids=["puzzle", "game"])
def test_any_name_may_have_other_case_and_stray_spaces(content):
    for steps, value in places(content):
        if isinstance(value, str) and steps[-1] not in ("title", "author", "note"):
            typed = value if steps[-1] == "id" and len(steps) == 3 else value.swapcase()
            assert load(changed(content, steps, f" {typed}\u00a0")) == load(content), steps


def test_keys_may_be_spelt_loosely():
    text = TEXT.replace('"colour"', '"Color"').replace('"mirror_faces"', '" Mirror Faces"')
    assert parse(text.replace('"format"', '"FORMAT "')) == load(PUZZLE)


@pytest.mark.parametrize(
    ("french", "shape"),
    [
        ("Piano droit", "piano"),
        ("bureau", "desk"),
        ("FAUTEUIL", "armchair"),
        ("miroir", "mirror"),
        ("desserte", "trolley"),
        ("chariot", "trolley"),
    ],
)
def test_french_furniture(french, shape):
    assert load({"furniture": [{"shape": french}]}).layout.furniture[0].shape == shape


def test_accents_match_however_they_are_composed():
    free = unicodedata.normalize("NFD", "fantôme")
    document = load({"ghosts": [{"id": "fantôme"}], "puzzle": {"free": [free]}})
    assert document.puzzle.free == ("fantôme",)


def test_an_exact_name_beats_a_loose_one():
    screen = PUZZLE["shapes"]["screen"]
    layout = load(
        {
            "shapes": {"bureau": screen, "Piano": screen},
            "furniture": [{"shape": "Bureau"}, {"shape": "Piano"}, {"shape": "piano"}],
        }
    ).layout
    assert [piece.shape for piece in layout.furniture] == ["bureau", "Piano", "piano"]


def test_whole_numbers_may_have_a_point():
    content = changed(PUZZLE, ("shapes", "screen", "faces", 0), [0.0, 1.0, 2.0, 3.0])
    assert load({**content, "version": 1.0}) == load(PUZZLE)
