"""What can be done with a piece in the hand. Each control is both a key and a button."""

from enum import Enum

from ...model import Message


class Control(Enum):
    """An action on the held piece. Its value is the type of its key's event."""

    TURN_LEFT = "LEFT_ARROW"
    TURN_RIGHT = "RIGHT_ARROW"
    TIP_BACK = "UP_ARROW"
    TIP_SIDEWAYS = "DOWN_ARROW"
    LEAN = "L"
    ON_TOP = "T"
    VIEW_LEFT = "C"
    VIEW_RIGHT = "V"
    CANCEL = "ESC"

    @property
    def label(self) -> Message:
        return _LABELS[self]

    @property
    def key(self) -> Message:
        """The key's name, as it is printed on the keyboard."""
        if self is Control.CANCEL:
            return Message("Esc")
        return Message("{key}", key=_ARROWS.get(self, self.value))


TURNS = (Control.TURN_LEFT, Control.TURN_RIGHT)
TIPS = (Control.TIP_BACK, Control.TIP_SIDEWAYS)
ALWAYS = (Control.VIEW_LEFT, Control.VIEW_RIGHT, Control.CANCEL)

_LABELS = {
    Control.TURN_LEFT: Message("Turn Left"),
    Control.TURN_RIGHT: Message("Turn Right"),
    Control.TIP_BACK: Message("Tip Back"),
    Control.TIP_SIDEWAYS: Message("Tip Sideways"),
    Control.LEAN: Message("Lean on Ghost"),
    Control.ON_TOP: Message("Lift on Top"),
    Control.VIEW_LEFT: Message("View Left"),
    Control.VIEW_RIGHT: Message("View Right"),
    Control.CANCEL: Message("Cancel"),
}
_ARROWS = {
    Control.TURN_LEFT: "←",
    Control.TURN_RIGHT: "→",
    Control.TIP_BACK: "↑",
    Control.TIP_SIDEWAYS: "↓",
}
