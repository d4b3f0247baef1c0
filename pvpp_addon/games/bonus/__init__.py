"""The Bonus rules: four rounds of moving furniture, hiding ghosts and looking."""

from ...model import Message
from ..common.rule_set import RuleSet
from . import file_keys
from .bots import BOTS
from .rules import start
from .tie_break import TIE_BREAK

BONUS = RuleSet(
    "bonus",
    Message("Bonus"),
    start,
    file_keys.read,
    file_keys.write,
    bots=BOTS,
    house_rules=(TIE_BREAK,),
    about=(Message("Hide and seek, the simplest way in: keep your ghosts out of sight"),),
)
