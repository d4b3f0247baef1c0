"""What one .pvpp file, or one hall in a scene, holds."""

from dataclasses import dataclass, field

from .game import Game
from .layout import Layout
from .puzzle import Puzzle
from .text.message import Message, PvppError


@dataclass(frozen=True)
class Document:
    """A plain hall, a puzzle, or a game, whose `layout` is then the opening one."""

    layout: Layout = field(default_factory=Layout)
    title: str = ""
    author: str = ""
    puzzle: Puzzle | None = None
    game: Game | None = None

    @property
    def required_puzzle(self) -> Puzzle:
        if self.puzzle is None:
            raise PvppError(Message("This is not a puzzle: it has no watching door"))
        return self.puzzle
