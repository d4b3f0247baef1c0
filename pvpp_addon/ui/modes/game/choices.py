"""What New Game offers, and the choices that it remembers for the next game."""

from collections.abc import Sequence
from contextlib import ExitStack
from types import SimpleNamespace
from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import WindowManager

from ....games.rule_sets import HOUSE_RULES, RULE_SETS
from ....model import Colour, Message, Quote
from ... import preferences
from ...core.handlers import add_property
from ...core.text import enum_items, translated
from ..hall.build import preset_items

SHUFFLED, CURRENT = "SHUFFLED", "CURRENT"
_REMEMBERED = (
    *(f"{colour}{part}" for colour in Colour for part in ("", "_side", "_lenient")),
    *("lead", "rules", "deck", "hall", "coach", "covered_mirror"),
    *HOUSE_RULES,
)


def hall_items(_operator: object, _context: object) -> Sequence[tuple[str, str, str]]:
    spread = Message("The six pieces, spread over the floor at random")
    as_it_is = Message("With the furniture that is in it")
    return enum_items(
        *((key, translated(Quote(title)), "") for key, title, _ in preset_items()),
        (SHUFFLED, str(Message("Shuffled")), str(spread)),
        (CURRENT, str(Message("The Hall as It Stands")), str(as_it_is)),
    )


def rules_items(_operator: object, _context: object) -> Sequence[tuple[str, str, str]]:
    return enum_items(*((rules.name, translated(rules.label), "") for rules in RULE_SETS.values()))


def remember(choices: Any) -> None:
    preferences.remember_players({name: getattr(choices, name) for name in _REMEMBERED})


def last_choices() -> SimpleNamespace:
    """What the dialog last started a game with. What it doesn't offer now has its default."""
    stored, offered = preferences.last_players(), {"hall": hall_items, "rules": rules_items}
    declared = bpy.ops.pvpp.new_game.get_rna_type().properties  # type: ignore[attr-defined]
    choices = SimpleNamespace()
    allowed: Sequence[object]  # With the default first.
    for name in _REMEMBERED:
        known = declared[name]
        value = stored.get(name) if isinstance(stored, dict) else None
        if name in offered:
            allowed = [key for key, _, _ in offered[name](None, None) if key != CURRENT]
        elif known.type == "STRING":
            allowed = [value if isinstance(value, str) else ""]
        elif known.type == "ENUM":
            allowed = [known.default, *known.enum_items.keys()]
        else:
            allowed = [False, True] if known.type == "BOOLEAN" else range(known.hard_max + 1)
        setattr(choices, name, next((each for each in allowed if each == value), allowed[0]))
    return choices


def _last_rules(_owner: object) -> int:
    return list(RULE_SETS).index(last_choices().rules)


def _choose_rules(_owner: object, number: int) -> None:
    choices = last_choices()
    choices.rules = list(RULE_SETS)[number]
    remember(choices)


def register(cleanup: ExitStack) -> None:
    """The Play panel's switch of rules, which Play Now and New Game then start from."""
    rules = EnumProperty(name="Rules", items=rules_items, get=_last_rules, set=_choose_rules)
    add_property(cleanup, WindowManager, "pvpp_rules", rules)
