"""Chains of arguments: finding the next link, and dropping those that lead nowhere."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from .explanation import Reason
from .position import Position


class Argument(ABC):
    """One use of a technique. It is sound in any position, so a chain can be replayed in part."""

    @abstractmethod
    def apply(self, position: Position) -> Position | None:
        """The position that follows, or None if the argument shows nothing here."""

    @abstractmethod
    def reason(self, before: Position, after: Position) -> Reason:
        """The argument in words: a `Step`, unless it ends in a dead end."""


@dataclass(frozen=True)
class Link:
    argument: Argument
    before: Position
    after: Position

    @property
    def reason(self) -> Reason:
        return self.argument.reason(self.before, self.after)


Chain: TypeAlias = tuple[Link, ...]
# The arguments of one kind that are worth trying. None comes between slow pieces of work.
Finder: TypeAlias = Callable[[Position], Iterable[Argument | None]]


def next_link(position: Position, finders: Iterable[Finder]) -> Generator[None, None, Link | None]:
    """The most telling argument of the first kind that shows anything."""
    for finder in finders:
        links = []
        for argument in finder(position):
            yield
            if argument and (after := argument.apply(position)):
                links.append(Link(argument, position, after))
                if after.impossible:
                    return links[-1]
        if links:
            return min(links, key=_options_left)
    return None


def _options_left(link: Link) -> tuple[int, int]:
    """How few options a link leaves to the piece that it narrows, and how many it had."""
    pairs = zip(link.before.options, link.after.options, strict=True)
    return min(((len(new), -len(old)) for old, new in pairs if old != new), default=(0, 0))


def replayed(start: Position, arguments: Iterable[Argument]) -> Iterator[Link]:
    position = start
    for argument in arguments:
        if not position.impossible and (after := argument.apply(position)):
            yield Link(argument, position, after)
            position = after


def end_of(start: Position, chain: Sequence[Link]) -> Position:
    return chain[-1].after if chain else start


def trimmed(chain: Chain, is_enough: Callable[[Position], bool]) -> Generator[None, None, Chain]:
    """The chain without the links that its end can do without."""
    for index in reversed(range(len(chain))):
        yield
        start = chain[index].before
        rest = tuple(replayed(start, (link.argument for link in chain[index + 1 :])))
        if is_enough(end_of(start, rest)):
            chain = chain[:index] + rest
    return chain
