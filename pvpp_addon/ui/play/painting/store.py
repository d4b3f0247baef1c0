"""What is kept on the GPU between frames. It is bounded, and let go when we are disabled."""

from collections.abc import Callable, Hashable
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_releases: list[Callable[[], None]] = []


def kept(most: int) -> Callable[[Function], Function]:
    """Keep a function's most recent results until `release`."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(maxsize=most)(function)
        _releases.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


class Store:
    """Things of very different sizes. Past a total size, those longest unused are dropped."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._things: dict[Hashable, tuple[Any, int]] = {}
        _releases.append(self._things.clear)

    def get(self, key: Hashable, size: int, make: Callable[[], Any]) -> Any:
        if key in self._things:
            self._things[key] = self._things.pop(key)
        else:
            while self._things and self.size + size > self._room:
                del self._things[next(iter(self._things))]
            self._things[key] = make(), size
        return self._things[key][0]

    @property
    def size(self) -> int:
        return sum(size for _, size in self._things.values())


def release() -> None:
    for clear in _releases:
        clear()


def register(cleanup: ExitStack) -> None:
    cleanup.callback(release)
