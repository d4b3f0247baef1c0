"""The list of rule sets. A new one is a package beside `bonus`, and an entry here."""

from ..formats.json.spelling import shortened
from ..model import Message
from ..rules.problem import Rule, RuleError
from .bonus import BONUS
from .common.rule_set import RuleSet
from .standard import STANDARD

RULE_SETS = {rules.name: rules for rules in (BONUS, STANDARD)}
#: The house rules of all the rule sets, by key.
HOUSE_RULES = {rule.key: rule for rules in RULE_SETS.values() for rule in rules.house_rules}
#: The rule set of a file or a script that names none.
DEFAULT_RULES = BONUS.name


def rule_set(name: str) -> RuleSet:
    if name not in RULE_SETS:
        message = Message(
            "The rules “{name}” are unknown: this release plays {known}",
            name=shortened(name),
            known=tuple(RULE_SETS),
        )
        raise RuleError(Rule.SET_UP, message)
    return RULE_SETS[name]


def storing_rule_set(name: str) -> RuleSet:
    """The rule set that reads and writes a game's keys. Unknown rules are only refused in play."""
    return RULE_SETS.get(name, RULE_SETS[DEFAULT_RULES])
