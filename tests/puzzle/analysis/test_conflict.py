"""The cause of "no solution", and solutions that differ only by a turn."""

from itertools import combinations
from random import Random

from pvpp_addon.model import finish
from pvpp_addon.puzzle.analysis.conflict import _smallest, conflict_in
from pvpp_addon.puzzle.analysis.review import review
from tests.puzzle.drafts import draft, ghost, on, piece


def cause(puzzle):
    conflict = finish(conflict_in(puzzle, 10_000))
    return conflict and str(conflict.message)


def test_only_the_ghosts_and_doors_that_conflict_are_named():
    ghosts = ghost("a", pose=on("c5")), ghost("b", "large", on("c1")), ghost("c", pose=on("e4"))
    puzzle = draft("W4 S3 N2", piece("crate"), *ghosts)
    assert cause(puzzle) == "No placement hides the large ghost on c1 from S3"
    assert cause(draft("S3", piece("crate"), ghosts[0])) is None


def test_pieces_that_lack_room_are_named_instead():
    pieces = piece("table"), piece("armchair"), piece("trolley"), ghost("a", pose=on("c5"))
    assert cause(draft("S3", *pieces, room="c3 e5")).endswith("and the trolley together")
    assert cause(draft("S3", piece("piano"), *pieces[2:], room="c3 e5")) == (
        "There is no room for the piano"
    )


def test_the_set_is_the_smallest_and_not_just_one_with_nothing_to_spare():
    for seed in range(40):
        rng = Random(seed)
        failing = [set(rng.sample("abcdefg", rng.randint(2, 4))) for _ in range(3)]

        def fail(kept, failing=failing):
            yield from ()
            return any(each <= set(kept) for each in failing)

        found = finish(_smallest(tuple("abcdefg"), fail))
        assert set(found) in failing
        assert not any(finish(fail(fewer)) for fewer in combinations("abcdefg", len(found) - 1))


def test_solutions_that_differ_only_by_a_turn_are_grouped():
    box = draft("S3", piece("panel"), ghost("a", pose=on("c5")), room="c3 c4")
    assert [g.turning for g in finish(review(box.layout, box.puzzle)).turn_groups] == [(), ()]
    chair = draft("S3", piece("armchair"), ghost("a", pose=on("c5")), room="c3 c4")
    found = finish(review(chair.layout, chair.puzzle))
    numbers = sorted(number for group in found.turn_groups for number in group.numbers)
    assert numbers == [*range(1, found.solutions.count + 1)] and found.solutions.count > 2
    assert [group.turning for group in found.turn_groups] == [("armchair",)] * 2
    assert "Apart from turns, there are 2" in map(str, found.messages)


def test_the_bar_moves_while_the_cause_is_sought():
    ghosts = ghost("a", pose=on("c5")), ghost("b", "large", on("c1")), ghost("c", pose=on("e4"))
    puzzle, reports = draft("W4 S3 N2", piece("crate"), *ghosts), []
    finish(review(puzzle.layout, puzzle.puzzle), reports.append)
    fractions = [it.fraction for it in reports if it.doing.text() == "Looking for the cause"]
    assert fractions == sorted(fractions) and fractions[0] + 0.2 < fractions[-1] < 0.95
