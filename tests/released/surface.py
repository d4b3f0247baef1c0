"""Lists what programs can rely on: `python -m tests.released.surface OUT`.

The list maps a name, such as "operator new_game seed", to its traits. The commands are run on the
releases' sample files: for each name, the earliest.
"""

import ast
import inspect
import json
import os
import re
import subprocess
import sys
import tomllib
import types
import typing
from argparse import ArgumentParser, ArgumentTypeError
from bisect import bisect_left
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from unittest import mock

import bpy

import pvpp_addon
from pvpp_addon import api
from pvpp_addon.cli.main import leave, run
from pvpp_addon.ui import registry
from pvpp_addon.ui.preferences import PVPP_Preferences

PACKAGE = Path(pvpp_addon.__file__).resolve().parent
# Under these, a result's keys are the names of doors, ghosts, colours or shapes.
NAMED = ("doors", "doors.*", "scores", "shapes", "shapes.*.paints")
HUGE = 2**61
# Names that no .blend holds: a window's passing choices, a card's fields and shaders' stages.
UNSTORED = re.compile(
    r"property (WindowManager\.|(Scene\.)?pvpp_(browser|rules|card|passed|tile)\b)"
)
ARGUMENT_SAMPLES = ("S3", "s3", "S", "S3,W2", "DRAFT", "EN")


def _puzzle(height, *doors):
    """A ghost, and a crate that hides it if it is high enough."""
    corners = [[x, y, z] for z in (0, height) for y in (-0.45, 0.45) for x in (-0.45, 0.45)]
    faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
    return {
        "shapes": {"crate": {"vertices": corners, "faces": faces}},
        "furniture": [{"shape": "crate"}],
        "ghosts": [{"colour": "red", "size": "small", "cell": "c3"}],
        "puzzle": {"doors": doors, "free": ["crate"]},
    }


# They fill the parts of a result that the sample files leave empty.
HALLS = {
    "floating": {"furniture": [{"shape": "piano", "location": [3, 3, 0.5]}]},
    "near-miss": _puzzle(0.43, "S3", "W4"),
    "loose": _puzzle(1.2, "S3"),
}
RUNS = (
    "check hall.pvpp",
    "check floating.pvpp --strict",
    "check missing.pvpp",
    "replay game.pvpp",
    "replay finished.pvpp",
    "replay standard.pvpp standard_finished.pvpp",
    "explain puzzle.pvpp near-miss.pvpp loose.pvpp",
    "solve puzzle.pvpp near-miss.pvpp loose.pvpp --review",
    "generate new.pvpp",
    "simulate --bots random,easy --games 1",
    "export hall.pvpp copy.pvpp",
    "shots hall.pvpp --out shots --door S3 --size 32 --sheet --plan",
)


def describe():
    with TemporaryDirectory() as scratch, chdir(scratch):
        for sample in sorted(Path(__file__).resolve().parent.glob("format-*/*.pvpp"), reverse=True):
            Path(sample.name).write_bytes(sample.read_bytes())
        for name, hall in HALLS.items():
            Path(f"{name}.pvpp").write_text(json.dumps({"format": "pvpp", "version": 1, **hall}))
        parts = (programs, functions, results, arguments, outputs, interface, custom_properties)
        with mock.patch.object(bpy.utils, "user_resource", lambda *_, **__: scratch):
            return {name: traits for part in parts for name, traits in part()}


def promised(surface):
    """What a release freezes: of the operators, those in the manual, and only stored properties."""
    manual = (PACKAGE.parent / "docs/operators.md").read_text("utf-8")
    listed = set(re.findall(r"\bpvpp\.(\w+)", manual))
    return {
        name: traits
        for name, traits in surface.items()
        if (name.split()[1] in listed if name.startswith("operator") else not UNSTORED.search(name))
    }


def programs():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    starts = {"python -m pvpp_addon.cli": ["-m", "pvpp_addon.cli"]}
    for name, target in project["scripts"].items():
        starts[name] = ["-c", "import {0}; {0}.{1}()".format(*target.split(":"))]
    for name, start in starts.items():
        command = [sys.executable, *start, "--help"]
        done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, encoding="utf-8")
        yield f"program {name}", {"status": done.returncode, "items": _commands(done.stdout)}
    manifest = tomllib.loads((PACKAGE.parent / "blender_manifest.toml").read_text("utf-8"))
    yield "extension", {"id": manifest["id"]}


def functions():
    for name in api.__all__:
        value = getattr(api, name)
        if isinstance(value, type):
            bases = [base.__name__ for base in value.__mro__ if base.__module__ == "builtins"]
            yield f"api {name}", {"bases": bases}
            continue
        given, hints = inspect.signature(value).parameters.values(), typing.get_type_hints(value)
        needs = [each.name for each in given if each.default is each.empty]
        yield f"api {name}", {"needs": needs, "returns": " | ".join(_types(hints["return"]))}
        for position, each in enumerate(given):
            traits = {"takes": _types(hints[each.name])}
            if each.kind is not each.KEYWORD_ONLY:
                traits["position"] = position
            if each.default is not each.empty:
                traits["default"] = each.default
            if each.kind is each.POSITIONAL_ONLY:
                traits["by position only"] = True
            yield f"api {name}({each.name})", traits


def results():
    samples = {
        "load": [api.load(f"{name}.pvpp") for name in ("hall", "game", "puzzle")],
        "check": [api.check("hall.pvpp"), api.check("floating.pvpp", "S3")],
        "replay": [
            api.replay(f"{name}.pvpp") for name in ("game", "finished", "standard_finished")
        ],
        "solve": [api.solve("puzzle.pvpp")],
        "generate": [api.generate(1, 0)],
    }
    root = api.build("hall.pvpp")
    samples["read_scene"] = [api.read_scene()]
    for name, values in samples.items():
        yield f"result of api.{name}", {"keys": _keys(values)}
    for role in ("hall", "furniture", "ghost"):
        found = [obj for obj in (root, *root.children) if obj.get("pvpp_role") == role]
        yield f"objects with pvpp_role {role}", {"items": sorted(obj["pvpp_id"] for obj in found)}


def arguments():
    for command in _commands(_run("--help")[1]):
        with mock.patch.object(
            ArgumentParser, "parse_intermixed_args", autospec=True, side_effect=SystemExit
        ) as parse:
            _run(command)
        actions = parse.call_args.args[0]._actions
        places = [action for action in actions if not action.option_strings]
        names = {a: a.option_strings or [f"argument {places.index(a) + 1}"] for a in actions}
        yield f"command {command}", {"needs": [names[a][0] for a in actions if a.required]}
        for action in actions:
            for name in names[action]:
                yield f"command {command} {name}", _argument(action)


def outputs():
    for line in RUNS:
        status, text = _run(*line.split(), "--json")
        keys = _keys([json.loads(result) for result in text.splitlines()])
        yield f"output of {line}", {"status": status, "keys": keys}


def interface():
    registry.register()
    try:
        for name in dir(bpy.ops.pvpp):
            yield f"operator {name}", {}
            owner = bpy.context.window_manager.operator_properties_last(f"pvpp.{name}")
            declared = getattr(bpy.ops.pvpp, name).get_rna_type().properties
            for each in declared:
                if each.is_runtime:
                    yield f"operator {name} {each.identifier}", _property(each, owner)
        for kind in sorted(_subclasses(bpy.types.ID), key=lambda kind: kind.__name__):
            for each in kind.bl_rna.properties:
                if each.identifier.startswith("pvpp"):
                    yield from _stored(kind.__name__, each)
        for each in PVPP_Preferences.bl_rna.properties:
            if each.is_runtime:
                yield from _stored("preferences", each)
    finally:
        registry.unregister()


def custom_properties():
    """Those that the source names. The .blend files show that they still mean the same."""
    trees = (ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py"))
    texts = {n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant)}
    for name in sorted(t for t in texts if isinstance(t, str) and re.fullmatch(r"pvpp_\w+", t)):
        yield f"custom property {name}", {}


def _commands(overview):
    return re.findall(r"^  (\w+)  ", overview, re.MULTILINE)


def _run(*words):
    """The exit status and the output. The command line writes to the descriptor itself."""
    with TemporaryFile() as output:
        sys.stdout.flush()
        before = os.dup(1)
        os.dup2(output.fileno(), 1)
        try:
            status = run(words)
        finally:
            os.dup2(before, 1)
            os.close(before)
        output.seek(0)
        return status, output.read().decode()


def _types(hint):
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    members = typing.get_args(hint) if is_union else [hint]
    return sorted(re.sub(r"\w+\.", "", inspect.formatannotation(each)) for each in members)


def _keys(values):
    """Such as "problems[].rule: str", for each value that holds no others."""

    def leaves(value, path):
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from leaves(inner, f"{path}.{'*' if path in NAMED else key}".lstrip("."))
        elif isinstance(value, list) and value:
            for inner in value:
                yield from leaves(inner, f"{path}[]")
        else:
            yield path, "number" if type(value) in (int, float) else type(value).__name__

    return sorted({f"{path}: {kind}" for value in values for path, kind in leaves(value, "")})


def _argument(action):
    def takes(text):
        with suppress(ArgumentTypeError, ValueError):
            value = (action.type or str)(text)
            return action.choices is None or value in action.choices
        return False

    traits = {"action": type(action).__name__.strip("_").removesuffix("Action")}
    if action.option_strings and action.dest != "help":
        traits["default"] = action.default
    if action.nargs == 0:
        return traits
    traits["count"] = action.nargs or 1
    if takes("any text"):
        return {**traits, "takes": ["any text"]}
    if action.choices:
        traits["items"] = list(action.choices)
    if samples := [text for text in ARGUMENT_SAMPLES if takes(text)]:
        return {**traits, "takes": samples}
    for start in (number for number in (1, 64) if takes(str(number))):
        for bound, sign in (("min", -1), ("max", 1)):
            numbers = range(start, sign * HUGE, sign)
            traits[bound] = numbers[bisect_left(numbers, True, key=lambda n: not takes(str(n))) - 1]
        return {**traits, "type": "INT"}
    return traits


def _subclasses(base):
    kinds = (getattr(bpy.types, name) for name in dir(bpy.types))
    return [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, base)]


def _stored(path, declared):
    """A .blend holds an enum's number, and not its name."""
    path, traits = f"{path}.{declared.identifier}", _property(declared)
    if traits.pop("items", None):
        traits["numbers"] = [f"{item.identifier}={item.value}" for item in declared.enum_items]
    yield f"property {path}", traits
    if declared.type in ("POINTER", "COLLECTION"):
        for each in declared.fixed_type.properties:
            if each.is_runtime:
                yield from _stored(path, each)


def _property(declared, owner=None):
    traits = {"type": declared.type}
    if getattr(declared, "is_array", False):
        traits["default"] = list(declared.default_array)
    elif declared.type == "ENUM" and not declared.enum_items:
        if owner is not None:
            name = declared.identifier
            traits.update(default=getattr(owner, name), items=_computed_items(owner, name))
    elif hasattr(declared, "default"):
        traits["default"] = declared.default
    if declared.type == "ENUM" and declared.enum_items:
        traits["items"] = declared.enum_items.keys()
    if declared.type in ("INT", "FLOAT"):
        bounds = {"min": declared.hard_min, "max": declared.hard_max}
        traits.update({name: bound for name, bound in bounds.items() if abs(bound) < 2**31 - 1})
    if getattr(declared, "length_max", 0):
        traits["max"] = declared.length_max
    return traits


def _computed_items(owner, name):
    """Blender lists the items of such an enum only when it refuses a value."""
    try:
        setattr(owner, name, "?")
    except TypeError as refusal:
        return re.findall(r"'([^']+)'", str(refusal).partition("not found in")[2])
    raise AssertionError(f"{name} takes any value")


def write(entries, path):
    """As JSON, with a line for each entry."""
    lines = (json.dumps({name: value}, ensure_ascii=False)[1:-1] for name, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    write(describe(), Path(sys.argv[1]))
    leave(0)
