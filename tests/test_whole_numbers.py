"""No array of the core takes numpy's default integer, which has 32 bits in Blender on Windows."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "pvpp_addon"
CORE = ("model", "geometry", "shapes", "sight", "rules", "puzzle", "bots", "games", "formats")


def default_integers(source):
    """The calls that ask for it. `np.array([1])` does too, but only tests/windows can tell."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        given = {ast.unparse(value) for value in (*call.args, *(k.value for k in call.keywords))}
        is_numpy = name.startswith("np.") or name.endswith((".astype", ".view", "sum", ".prod"))
        has_type = any(keyword.arg == "dtype" for keyword in call.keywords)
        if (name in ("np.arange", "np.indices") and not has_type) or (
            is_numpy and given & {"int", "np.int_", "np.uint", "np.long"}
        ):
            yield ast.unparse(call)


def test_the_core_names_the_size_of_its_integers():
    files = [path for layer in CORE for path in (PACKAGE / layer).rglob("*.py")]
    assert PACKAGE / "sight" / "strips.py" in files
    found = {path: list(default_integers(path.read_text("utf-8"))) for path in files}
    assert {path: calls for path, calls in found.items() if calls} == {}, "use int_range or np.intp"


@pytest.mark.parametrize(
    ("source", "allowed"),
    [
        ("np.arange(3) << 32", False),
        ("np.floor(x).astype(int)", False),
        ("np.zeros(3, dtype=int)", False),
        ("np.arange(3, dtype=np.int32)", True),
        ("isinstance(x, int)", True),
    ],
)
def test_the_rule_itself(source, allowed):
    assert (list(default_integers(source)) == []) == allowed
