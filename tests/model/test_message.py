from pvpp_addon.model.pieces import Colour
from pvpp_addon.model.text.message import Message


def test_a_users_braces_stay_text():
    assert str(Message("No piece {id}", id="{0.__class__}")) == "No piece {0.__class__}"


def test_arguments_may_be_messages_and_lists():
    assert str(Message("{who} win", who=(Colour.RED.label, Colour.BLUE.label))) == "Red, Blue win"
