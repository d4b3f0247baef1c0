"""The search: it anneals plans by their estimates, and offers only those that it has proved."""

from collections.abc import Callable
from math import log
from random import Random

from ...model import DOORS, Message, Progress, PvppError, Result, Work, subtask
from ..grid.draft import Draft
from ..solver.solutions import board_of
from .changes import changes_between
from .estimate import Estimate, Estimator, is_legal
from .mover import Mover
from .obstacles import likely_obstacle, sure_obstacle
from .offers import MOST_OFFERS, Offer, best_of, trimmed
from .pins import Pins
from .place_table import PlaceTable
from .plan import Plan
from .prover import Prover, as_it_is

#: A step is one try at a change. With nothing to offer by then, it takes as many again.
STEPS = 24_000

_SPARE_SHAPES = ("armchair", "trolley", "desk", "piano", "table")
_MOST_SPARES = 3
_STEPS_FOR_A_LINE, _STEPS_FOR_A_PAUSE = 4, 14
_TRIES_IN_A_CLIMB = 500
# How much worse a plan may be, in changes, and still be taken one time in three.
_HOTTEST, _COLDEST = 0.7, 0.15
_FAILED_PROOF = 1.5
_MOST_MIRROR_RIVALS = 2
_MOST_OFF_LEVEL = 3


def finish_draft(
    draft: Draft,
    pins: Pins,
    level: int | None,
    seed: int = 0,
    steps: int = STEPS,
    on_offers: Callable[[tuple[Offer, ...]], None] | None = None,
) -> Work[tuple[Offer, ...]]:
    """The offers with the fewest changes found, the best first. A `PvppError` says why none was.

    `on_offers` is told whenever they improve, so that a search that is stopped leaves some.
    """
    board_of(draft.layout, draft.puzzle)
    pins = pins.within(draft)
    if obstacle := sure_obstacle(draft, pins, level):
        raise PvppError(obstacle)
    if finished := (yield from subtask(as_it_is(draft, level), 0.0, 0.0)):
        offers = (Offer(finished, ()),)
        if on_offers:
            on_offers(offers)
        return offers
    search = _Search(draft, pins, level, Random(f"finish {seed}"), steps, on_offers)
    while not search.is_over:
        yield from search.climb()
    if not search.offers:
        raise PvppError((yield from search.counted(likely_obstacle(draft, pins))))
    return (yield from subtask(trimmed(draft, search.offers, level), 1.0, 1.0))


class _Search:
    def __init__(
        self,
        draft: Draft,
        pins: Pins,
        level: int | None,
        rng: Random,
        steps: int,
        on_offers: Callable[[tuple[Offer, ...]], None] | None,
    ) -> None:
        self.offers: tuple[Offer, ...] = ()
        self._draft, self._rng, self._most_steps, self._on_offers = draft, rng, steps, on_offers
        used = {piece.shape for piece in draft.layout.furniture} | {*draft.layout.shapes}
        spares = [shape for shape in _SPARE_SHAPES if shape not in used]
        self._table = table = PlaceTable(draft, spares[:_MOST_SPARES])
        pinned = frozenset(n for n, p in enumerate(draft.layout.pieces) if p.id in pins.pieces)
        self._estimator = Estimator(table, pinned, level)
        self._mover = Mover(table, pinned, frozenset(map(DOORS.index, pins.doors)), rng)
        self._prover = Prover(table, self._estimator, level)
        self._tried: set[Plan] = set()
        self._proved: list[Plan] = []
        self._own_steps = 0

    @property
    def is_over(self) -> bool:
        counts = [len(offer.changes) for offer in self.offers]
        if counts[:1] == [1]:  # That can't be beaten, so only the other offers could improve.
            return counts == [1] * MOST_OFFERS or self._steps >= self._most_steps / 3
        return self._steps >= self._most_steps * (1 if counts else 2)

    def climb(self) -> Work[None]:
        """Anneal once, from the draft or from the best plan so far."""
        is_fresh = not self._proved or self._rng.random() < 0.6
        plan = self._mover.first() if is_fresh else self._proved[0]
        self._own_steps += 1
        yield self._progress
        if plan is None:
            return
        estimator = self._estimator
        estimate, cost = yield from self._weighed(plan)
        for tries in range(_TRIES_IN_A_CLIMB):
            if self.is_over:
                return
            self._own_steps += 1
            yield self._progress
            heat = _HOTTEST + (_COLDEST - _HOTTEST) * tries / _TRIES_IN_A_CLIMB
            bearable = cost - heat * log(1 - self._rng.random())
            other = self._mover.changed(plan, estimate)
            if other and estimator.changes(other) + estimator.off_level(other) <= bearable:
                its_estimate, its_cost = yield from self._weighed(other)
                if its_cost <= bearable:
                    plan, estimate, cost = other, its_estimate, its_cost

    def counted(self, work: Work[Result]) -> Work[Result]:
        """Run other work as part of the search, with some steps for each of its pauses."""
        while True:
            try:
                next(work)
            except StopIteration as stop:
                result: Result = stop.value
                return result
            self._own_steps += _STEPS_FOR_A_PAUSE
            yield self._progress

    @property
    def _steps(self) -> int:
        return self._own_steps + _STEPS_FOR_A_LINE * self._table.lines_traced

    @property
    def _progress(self) -> Progress:
        fraction = min(self._steps / self._most_steps / 2 + 0.5 * bool(self.offers), 1.0)
        if not self.offers:
            return Progress(Message("Looking for a way to finish"), fraction)
        doing = Message("Looking for fewer changes than {count}", count=len(self.offers[0].changes))
        return Progress(doing, fraction)

    def _weighed(self, plan: Plan) -> Work[tuple[Estimate, float]]:
        """A plan's estimate and its cost. One that looks flawless is put to the proof."""
        estimate = self._estimator.estimate(plan)
        if estimate.seen or estimate.has_spare_seats or not self._is_wanted(plan, estimate):
            return estimate, estimate.total + _FAILED_PROOF * self._has_failed(plan)
        rivals = estimate.rivals
        if 0 < len(rivals) <= _MOST_MIRROR_RIVALS and self._table.reflects[rivals].any():
            yield from self.counted(self._prover.look_for_reflections(plan, rivals.tolist()))
            estimate = self._estimator.estimate(plan)
        if not estimate.flaws:
            self._tried.add(plan)
            if proved := (yield from self.counted(self._prover.proved(plan))):
                self._keep(plan, Offer(proved, changes_between(self._draft, proved)))
            estimate = self._estimator.estimate(plan)
        return estimate, estimate.total + _FAILED_PROOF * self._has_failed(plan)

    def _has_failed(self, plan: Plan) -> bool:
        return plan in self._tried and plan not in self._proved

    def _is_wanted(self, plan: Plan, estimate: Estimate) -> bool:
        """Whether it would be among the offers, so that it is worth a proof."""
        if plan in self._tried or not is_legal(self._table, plan):
            return False
        if not estimate.changes or estimate.off_level > _MOST_OFF_LEVEL:
            return False
        if not self.offers or estimate.changes < len(self.offers[0].changes):
            return True
        if estimate.changes > self._most_changes or len(estimate.rivals) > _MOST_MIRROR_RIVALS:
            return False
        draft = self._table.draft_of(plan)
        offer = Offer(draft, changes_between(self._draft, draft))
        return not any(other.idea <= offer.idea for other in self.offers)

    @property
    def _most_changes(self) -> int:
        if len(self.offers) < MOST_OFFERS:
            return len(self.offers[0].changes) + 1
        return len(self.offers[-1].changes) - 1

    def _keep(self, plan: Plan, offer: Offer) -> None:
        self.offers = best_of(self.offers, offer)
        self._proved = sorted([plan, *self._proved], key=self._estimator.changes)
        if self._on_offers:
            self._on_offers(self.offers)
