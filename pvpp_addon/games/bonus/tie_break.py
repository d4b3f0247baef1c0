"""Our optional tie-break. The printed rules have none."""

from ...model import Message
from ..common.rule_set import HouseRule

TIE_BREAK = HouseRule(
    "tie_break",
    Message("Tie-Break (Our Own Rule)"),
    Message("A tie goes to the player whose ghosts survived the most looks"),
)
