"""The hall as a file leaves it."""

from ..model.document import Document
from ..model.layout import Layout


def position(document: Document) -> Layout:
    """The layout itself, or for a game the position after its last move."""
    return document.layout
