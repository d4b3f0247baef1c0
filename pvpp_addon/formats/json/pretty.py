"""JSON laid out for people: one piece, move or vertex to a line."""

import json

_INDENT = "  "
_one_line = json.JSONEncoder(ensure_ascii=False).encode


class Block(dict[str, object]):
    """An object with a line for each key."""


class Rows(list[object]):
    """A list with a line for each item."""


class NumberRows(Rows):
    """Rows that are plain lists of numbers, which can be written all at once."""


def pretty(value: object) -> str:
    """The value as JSON text. Only Blocks and Rows spread over several lines."""
    return _laid_out(value, "") + "\n"


def _laid_out(value: object, margin: str) -> str:
    inner = margin + _INDENT
    if isinstance(value, Block) and value:
        lines = (f"{_one_line(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        opening, closing = "{", "}"
    elif isinstance(value, NumberRows) and value:
        rows = _one_line(value)[1:-1].replace("], [", f"],\n{inner}[")
        return f"[\n{inner}{rows}\n{margin}]"
    elif isinstance(value, Rows) and value:
        lines = (_laid_out(item, inner) for item in value)
        opening, closing = "[", "]"
    else:
        return _one_line(value)
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{margin}{closing}"
