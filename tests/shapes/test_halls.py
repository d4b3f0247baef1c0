import pytest

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp import reader
from pvpp_addon.model.pieces import STOCK_SHAPES
from pvpp_addon.rules.placement import problems


@pytest.mark.parametrize("name", sorted({"lobby", *presets.halls()}))
def test_an_opening_layout_is_the_six_pieces_legally_placed(name):
    document = reader.read(presets.halls()[name])
    assert document.title
    assert sorted(p.shape for p in document.layout.furniture if p.pose) == sorted(STOCK_SHAPES)
    assert not document.layout.ghosts
    assert problems(document.layout) == ()
