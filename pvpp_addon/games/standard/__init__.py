"""The Standard rules, as reconstructed from reviews: a race across the hall, in five rounds."""

from ...model import Message
from ..common.rule_set import RuleSet
from . import deck, file_keys
from .bots import BOTS
from .rules import start
from .words import ORIGIN

STANDARD = RuleSet(
    "standard",
    Message("Standard"),
    start,
    file_keys.read,
    file_keys.write,
    option_keys=deck.KEYS,
    bots=BOTS,
    deal=deck.deal,
    format_version=2,
    about=(Message("A race across the hall, with cards: ghosts score if they get out"), ORIGIN),
)
