"""Joins the script's modules into one, so that neither installing nor exporting needs Node.

It knows only the forms that they use: `import { a, b } from "./c.js";`, and `export` before a
declaration. Each module keeps a scope of its own.
"""

import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

SCRIPT_FOLDER = Path(__file__).with_name("script")

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "([\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_UNFIT = re.compile(r"^(?:import|export)\b.*|(?i:</script|<!--)", re.MULTILINE)


def bundled(entry: str = "main.js", folder: Path = SCRIPT_FOLDER) -> str:
    bodies: dict[str, str] = {}
    needs: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in bodies:
            bodies[name], needs[name] = _module(name, (folder / name).read_text(encoding="utf-8"))
            waiting += needs[name]
    in_order = (bodies[name] for name in TopologicalSorter(needs).static_order())
    return "\n".join(["const modules = {};", *in_order])


def _module(name: str, source: str) -> tuple[str, list[str]]:
    """A module as a statement, and the names of those that it imports."""
    needs = []

    def imported(match: re.Match[str]) -> str:
        needs.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2])))
        return f'const {match[1]} = modules["{needs[-1]}"];'

    exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(imported, source))
    if unfit := _UNFIT.search(body):
        raise ValueError(f"{name} can't go into a page with this: {unfit[0]}")
    return f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();', needs
