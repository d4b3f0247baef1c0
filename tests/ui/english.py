"""Every text that a user can be shown. `python -m tests.ui.english` lists those without French."""

import ast
import json
from pathlib import Path

import bpy

import pvpp_addon
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.pieces import STOCK_SHAPES, Colour, ghosts_of
from pvpp_addon.model.text.language import PRESET, catalogue
from pvpp_addon.puzzle.generator import daily
from pvpp_addon.ui import registry

PACKAGE = Path(pvpp_addon.__file__).parent
_SHOWN_KEYWORDS = {"text", "heading", "placeholder"}


def calls(folder=PACKAGE):
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                yield path, node


def message_calls():
    return ((path, call) for path, call in calls() if ast.unparse(call.func) == "Message")


def texts():
    """Pairs of a context and an English text. The add-on must be registered."""
    found = [call.args[0].value for _, call in message_calls()]
    for _, call in calls(PACKAGE / "ui"):
        shown = (keyword.value for keyword in call.keywords if keyword.arg in _SHOWN_KEYWORDS)
        found += [text for value in shown for text in _literals(value)]
    for cls in (cls for module in registry.modules() for cls in registry.classes(module)):
        found += _declared(cls)
    for owner in (bpy.types.Scene, bpy.types.WindowManager):
        found += _described(p for p in owner.bl_rna.properties if p.identifier.startswith("pvpp"))
    pairs = [*(("", text) for text in found), *((PRESET, text) for text in _of_presets())]
    return [pair for pair in dict.fromkeys(pairs) if _has_words(pair[1])]


def _literals(node):
    if isinstance(node, ast.IfExp):
        return [*_literals(node.body), *_literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) else []


def _declared(cls):
    yield getattr(cls, "bl_label", "")
    if issubclass(cls, bpy.types.Operator):
        rna = getattr(bpy.ops.pvpp, cls.bl_idname.partition(".")[2]).get_rna_type()
        yield rna.description
        yield from _described(p for p in rna.properties if p.is_runtime)
    elif issubclass(cls, bpy.types.PropertyGroup | bpy.types.AddonPreferences):
        blenders_own = cls.bl_rna.base.properties.keys()
        yield from _described(p for p in cls.bl_rna.properties if p.identifier not in blenders_own)
    elif issubclass(cls, bpy.types.Menu):
        yield cls.__doc__ or ""


def _described(properties):
    for each in properties:
        if each.name != each.identifier:
            yield from (each.name, each.description)
        for item in getattr(each, "enum_items", ()):
            yield from (item.name, item.description)


def _of_presets():
    yield from (daily.TITLE, *STOCK_SHAPES)
    for pack in presets.packs():
        yield from (pack.title, *(chapter.title for chapter in pack.chapters))
    yield from (ghost.id for colour in Colour for ghost in ghosts_of(colour))
    puzzles = (path for pack in presets.packs() for path in pack.puzzles)
    for document in map(read, (*presets.halls().values(), *puzzles)):
        yield from (document.title, document.puzzle.note if document.puzzle else "")


def _has_words(text):
    """Not a bare "{title}", nor a door's name."""
    is_bare = text.startswith("{") and text.index("}") == len(text) - 1
    return (len(text) > 2 or text == "or") and not is_bare


if __name__ == "__main__":
    registry.register()
    for context, english in texts():
        if (context, english) not in catalogue("fr"):
            print(f'\nmsgctxt "{context}"' if context else "")
            print(f'msgid {json.dumps(english, ensure_ascii=False)}\nmsgstr ""')
    leave(0)
