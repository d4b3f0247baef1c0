from pvpp_addon.model import Colour, Furniture, Layout
from pvpp_addon.model.text.message import Message
from pvpp_addon.model.text.names import given_names


def test_a_users_braces_stay_text():
    assert str(Message("No piece {id}", id="{0.__class__}")) == "No piece {0.__class__}"


def test_arguments_may_be_messages_and_lists():
    assert str(Message("{who} win", who=(Colour.RED.label, Colour.BLUE.label))) == "Red, Blue win"


def test_a_second_stock_piece_is_numbered():
    layout = Layout(furniture=(Furniture("table", "table"), Furniture("table-2", "table")))
    assert Message("{piece}", piece="table-2").text("fr", given_names(layout)) == "Table 2"
