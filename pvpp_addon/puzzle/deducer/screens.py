"""Whether some pieces can cut some beams between them, each from one of its spots."""

from collections.abc import Iterable

_MOST_QUESTIONS = 3000


class Screens:
    """Some pieces, each given as the sets of beams that it may cut, a bit for each beam.

    Two may stand on one cell here, and a question that is too hard gets a yes. Only a no is a fact.
    """

    def __init__(self, pieces: Iterable[tuple[int, ...]]) -> None:
        self._pieces = tuple(pieces)
        self._answers: dict[tuple[int, tuple[int, ...]], bool] = {}
        self._questions = 0

    def can_cut(self, beams: int) -> bool:
        self._questions = 0
        return self._can_cut(beams, tuple(range(len(self._pieces))))

    def _can_cut(self, beams: int, pieces: tuple[int, ...]) -> bool:
        if not beams or not pieces:
            return not beams
        if (beams, pieces) not in self._answers:
            self._questions += 1
            too_hard = self._questions > _MOST_QUESTIONS
            self._answers[beams, pieces] = too_hard or self._try(beams, pieces)
        return self._answers[beams, pieces]

    def _try(self, beams: int, pieces: tuple[int, ...]) -> bool:
        parts = {piece: {cut & beams for cut in self._pieces[piece]} for piece in pieces}
        most = [max(map(int.bit_count, each), default=0) for each in parts.values()]
        if not max(most) < beams.bit_count() <= sum(most):
            return max(most) == beams.bit_count()
        first = beams & -beams
        return any(
            self._can_cut(beams & ~part, tuple(other for other in pieces if other != piece))
            for piece in pieces
            for part in widest(part for part in parts[piece] if part & first)
        )


def widest(cuts: Iterable[int]) -> tuple[int, ...]:
    """The sets of beams that lie within no other, the largest first."""
    kept: list[int] = []
    for cut in sorted(cuts, key=lambda cut: (-cut.bit_count(), cut)):
        if all(cut & ~other for other in kept):
            kept.append(cut)
    return tuple(kept)
