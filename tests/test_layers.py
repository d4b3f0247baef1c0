"""The package's import rule: each layer knows only those before it, and bpy comes late."""

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = "pvpp_addon"
LAYERS = (
    *("model", "geometry", "shapes", "sight", "rules", "puzzle", "bots"),
    # A rule set reads and writes its own keys, so plain JSON comes before the games.
    *("formats.limits", "formats.disk", "formats.json", "games", "formats", "present"),
    *("blender", "api", "ui", "cli"),
)
MOST_MODULES_IN_A_FOLDER = 16
BLENDER_MODULES = {
    *("bpy", "bpy_extras", "bmesh", "mathutils", "gpu", "gpu_extras", "blf", "imbuf", "idprop"),
    *("addon_utils", "aud", "bl_math", "bl_ui", "_cycles", "OpenImageIO"),
}
# Outside Blender, mathutils loads only after bpy: this one module does both for the early layers.
GATEWAY = "geometry/blender_math.py"
BANNED_MODULES = {"threading", "_thread", "concurrent", "multiprocessing", "pickle"}
BANNED_CODE = {"eval", "exec", "__import__", "sys.path"}


def layer_of(module: str) -> str:
    return next(layer for layer in LAYERS if f"{module}.".startswith(f"{layer}."))


def breaches(file: str, source: str) -> Iterator[str]:
    """`file` is a path inside the package."""
    module = file.removesuffix(".py").replace("/", ".")
    rank = -1 if module == "__init__" else LAYERS.index(layer_of(module))
    package = ".".join((PACKAGE, *file.split("/")[:-1]))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = resolve_name("." * node.level + (node.module or ""), package)
            for target in (layer_of(f"{base}.{it.name}".partition(".")[2]) for it in node.names):
                if LAYERS.index(target) > rank:
                    yield f"{file} imports the later layer {target}"
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if isinstance(node, ast.ImportFrom) else node.names
            for name in (getattr(name, "name", name).partition(".")[0] for name in names):
                if not _may_import(name, rank >= LAYERS.index("blender") or file == GATEWAY):
                    yield f"{file} imports {name}"
        elif isinstance(node, ast.Name | ast.Attribute) and _dotted(node) in BANNED_CODE:
            yield f"{file} uses {_dotted(node)}"


def _may_import(name: str, has_blender: bool) -> bool:
    if name in BLENDER_MODULES:
        return has_blender
    return name == "numpy" or (name in sys.stdlib_module_names and name not in BANNED_MODULES)


def _dotted(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


@pytest.fixture(scope="module")
def sources():
    paths = (ROOT / PACKAGE).rglob("*.py")
    return {path.relative_to(ROOT / PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}


def test_only_the_list_of_rule_sets_knows_of_bonus(sources):
    knowing = {file for file, source in sources.items() if "bonus" in source.lower()}
    assert {file for file in knowing if not file.startswith("games/bonus/")} == {
        "games/rule_sets.py"
    }


def test_no_folder_is_crowded(sources):
    sizes = Counter(file.rpartition("/")[0] for file in sources if "__init__" not in file)
    assert [folder for folder, size in sizes.items() if size > MOST_MODULES_IN_A_FOLDER] == []


def test_the_package_keeps_the_rule(sources):
    assert GATEWAY in sources
    assert [breach for file, source in sources.items() for breach in breaches(file, source)] == []


@pytest.mark.parametrize(
    ("file", "source", "allowed"),
    [
        ("rules/a.py", "from ..sight.sight import Sight", True),
        ("sight/a.py", "from ..rules.game import play", False),
        ("games/a.py", "from ..formats.json.node import Node", True),
        ("games/a.py", "from ..formats.pvpp import reader", False),
        ("blender/a.py", "from .. import api", False),
        ("api.py", "from .ui import registry", False),
        ("shapes/hotel/a.py", "def f():\n from ...formats.pvpp import reader", False),
        ("ui/a.py", "from pvpp_addon.model import hall", False),
        ("blender/a.py", "import bpy, numpy, json", True),
        ("formats/a.py", "import bpy.types", False),
        ("sight/a.py", "from mathutils import Vector", False),
        ("ui/a.py", "import scipy", False),
        ("ui/a.py", "import threading", False),
        ("ui/a.py", "sys.path.append('..')", False),
    ],
)
def test_the_rule_itself(file, source, allowed):
    assert (list(breaches(file, source)) == []) == allowed
