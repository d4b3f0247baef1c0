"""Values for any operator or field, drawn from its properties: mostly plausible, sometimes bad."""

import math

import bpy

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.share_code import share_code
from pvpp_addon.model.pieces import STOCK_SHAPES
from pvpp_addon.model.shape import TURN_CHOICES
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.modes.design.shelf.entries import entries
from pvpp_addon.ui.modes.game.choices import hall_items, rules_items
from pvpp_addon.ui.modes.hall.build import preset_items
from tests.ui.random_use.folder import path_for

TEXTS = (
    "Trunk",
    "piano",
    "Boo",
    "Été 幽霊 👻",
    "{name} %s",
    "<b>&\"'",
    "a/b\\c",
    " ",
    "",
    "w" * 400,
)
_BAD_SHARE = 0.06
_PATHS = {"filepath", "directory", "pack", "deck"}
_ALWAYS_GIVEN = {"filepath", "directory", "pack", "piece", "model", "location", "door", "code"}
#: Blender lists no items of an enum that a function fills.
_ITEMS = {
    "preset": preset_items,
    "rules": lambda: rules_items(None, bpy.context),
    "hall": lambda: hall_items(None, bpy.context),
}
_BOTS = ("PERSON", "PERSON", "CHILD", "RANDOM", "RANDOM", "RANDOM", "EASY", "NOBODY")
#: Slow work is asked for at its smallest, by operator and property.
_SMALLEST = {
    "render_shots": {"size": [32], "quality": ["DRAFT"], "use_render_settings": [False]}
    | {"doors": ["DOOR", "DOOR", "WATCHING", "LOOKS"]},
    "export": {"size": [32], "quality": ["DRAFT"], "format": ["HTML", "BLEND", "GLB"]},
    "export_booklet": {"size": [32], "quality": ["DRAFT"]},
    "check_puzzle": {"steps": [1, None, None]},
    "generate_puzzle": {"level": [1]},
    "finish_puzzle": {"level": [0, 1]},
    "new_game": {"red": _BOTS, "blue": _BOTS}
    | dict.fromkeys(("orange", "green"), _BOTS + ("NOBODY",) * 48),
}


def properties_of(owner):
    return [each for each in owner.properties if each.identifier != "rna_type"]


def for_operator(chance, operator):
    drawn = {name: chance.choice(few) for name, few in _SMALLEST.get(operator, {}).items()}
    known = properties_of(getattr(bpy.ops.pvpp, operator).get_rna_type())
    share = min(0.7, 3 / (len(known) or 1))
    for each in known:
        name = each.identifier
        if name not in drawn and (name in _ALWAYS_GIVEN or chance.random() < share):
            drawn[name] = value_for(chance, each, operator)
    return {name: value for name, value in drawn.items() if value is not None}


def value_for(chance, known, operator=""):
    """A value for a property, or None if there is none to choose from."""
    name, is_bad = known.identifier, chance.random() < _BAD_SHARE
    match known.type:
        case "BOOLEAN":
            return chance.random() < 0.5
        case "ENUM" if operator == "toggle_door_pin" and not is_bad:
            doors = watch.required(bpy.context).stored.puzzle.doors
            return chance.choice([door.name for door in doors] or [None])
        case "ENUM":
            items = [item[0] for item in _ITEMS[name]() if item] if name in _ITEMS else ()
            return chance.choice(known.enum_items.keys() or items or [None])
        case "INT" if is_bad:
            return chance.choice((known.hard_min, known.hard_max, -1, 0, 99))
        case "INT" if name == "turns":
            return chance.choice(TURN_CHOICES)
        case "INT":
            return (
                chance.randrange(1000)
                if "seed" in name
                else known.default + chance.choice((0, 0, 1, 2))
            )
        case "FLOAT":
            numbers = [_number(chance, name, is_bad) for _ in range(known.array_length or 1)]
            if name == "rotation" and chance.random() < 0.8:
                numbers[:2] = 0, 0
            return tuple(numbers) if known.array_length else numbers[0]
    if name in _PATHS:
        return path_for(chance, operator, name, is_bad)
    return chance.choice((not is_bad and _meanings(chance, name, operator)) or TEXTS)


def _number(chance, name, is_bad):
    if is_bad:
        return chance.choice((math.nan, math.inf, -1e9, 1e-9, 0, 6, -3))
    if name == "location":
        return round(chance.uniform(0, 6), 2)
    return chance.choice((0, 90, 180, -90, round(chance.uniform(-180, 180), 1)))


def _meanings(chance, name, operator):
    """The texts that a property is meant for, as the hall stands."""
    if name == "code":
        code = share_code.encode(read(chance.choice(presets.puzzles().puzzles)))
        return [code, code, f" {code}\n", code[: chance.randrange(len(code))]]
    hall = watch.current(bpy.context)
    if hall and name == "piece":
        own = [piece for piece in hall.layout.furniture if piece.shape in hall.layout.shapes]
        placed = [piece for piece in hall.layout.pieces if piece.pose]
        pieces = own if operator == "set_traits" else chance.choice((placed, hall.layout.pieces))
        return [piece.id for piece in pieces]
    if hall and name == "model":
        return [entry.model for entry in entries(bpy.context)]
    return [*STOCK_SHAPES, *hall.layout.shapes] if hall and name == "shape" else ()
