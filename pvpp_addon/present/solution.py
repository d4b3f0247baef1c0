"""Taking a puzzle's solution out of a document."""

from dataclasses import replace

from ..model import Document
from ..puzzle.grid import spots


def unsolved(document: Document) -> Document:
    """The document with a puzzle's free pieces beside the board, and no trace of where they go."""
    if document.puzzle is None:
        return document
    return replace(document, layout=spots.unsolved(document.layout, document.puzzle))
