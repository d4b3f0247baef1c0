import pytest

from pvpp_addon.model.hall import CELLS, DOORS, Cell, Door, Side
from pvpp_addon.model.text.message import PvppError


@pytest.mark.parametrize(
    ("name", "threshold", "cell"),
    [
        ("S3", (2.5, 0), "c1"),
        ("W1", (0, 5.5), "a6"),
        ("N1", (5.5, 6), "f6"),
        ("E2", (6, 1.5), "f2"),
    ],
)
def test_doors_are_numbered_left_to_right_from_outside(name, threshold, cell):
    door = Door.named(name)
    assert door.threshold[:2] == threshold
    assert door.cell.name == cell


def test_clockwise_is_south_west_north_east():
    assert [Side.SOUTH.clockwise(steps) for steps in range(5)] == list("SWNES")


def test_names_are_read_in_any_case():
    assert [Door.named(f" {door.name.lower()} ") for door in DOORS] == list(DOORS)
    assert [Cell.named(cell.name.upper()) for cell in CELLS] == list(CELLS)
    assert Cell.named("e2").centre == (4.5, 1.5, 0)


@pytest.mark.parametrize(("kind", "name"), [(Door, "S7"), (Door, ""), (Cell, "g1"), (Cell, "{a}")])
def test_an_unknown_name_is_refused_by_name(kind, name):
    with pytest.raises(PvppError) as refusal:
        kind.named(name)
    assert f"“{name}”" in str(refusal.value)
