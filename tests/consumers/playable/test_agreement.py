"""The page against the add-on, on seeded placements. `PVPP_PLACEMENTS` sets how many of each."""

import os
import random
from collections import Counter

import pytest

from pvpp_addon.formats.packs.pack import write_pack
from pvpp_addon.model import finish
from pvpp_addon.present.playable.puzzles import spots_for
from pvpp_addon.puzzle.grid.attempt import judge, puzzle_problems
from pvpp_addon.puzzle.grid.likeness import likeness_of
from pvpp_addon.puzzle.grid.spots import free_pieces, spot_of, unsolved
from pvpp_addon.puzzle.solver.solutions import solve
from pvpp_addon.sight.sight import sight_of
from tests.consumers.playable.visitor import spots_told
from tests.present.playable import samples

PLACEMENTS = int(os.environ.get("PVPP_PLACEMENTS", "17"))
# A picture may miss a ghost that shows less of itself.
SURE_SHARE = 0.1
PUZZLES = [
    *samples.released(5, 17, 25, 41, 48, 49, 57),
    *(samples.TWINS, samples.SOLID, samples.CLEAR),
    *(samples.behind_a_mirror(is_covered) for is_covered in (False, True)),
]


@pytest.fixture(scope="module")
def page(exported, tmp_path_factory):
    pack = write_pack(tmp_path_factory.mktemp("pack"), [*PUZZLES, samples.SLIVER])
    return exported(pack.folder, "pack.html", "--play")


def placements(layout, puzzle, count, seed):
    """Solutions, with like pieces swapped and turned onto themselves, and some pieces astray."""
    chance, free = random.Random(seed), free_pieces(layout, puzzle)
    solutions = finish(solve(layout, puzzle)).listed
    for number in range(count):
        poses, spots = list(chance.choice(solutions).items()), []
        chance.shuffle(poses)
        for piece in free:
            like = likeness_of(layout, piece)
            pair = next(p for p in poses if likeness_of(layout, layout.piece(p[0])) == like)
            poses.remove(pair)
            right, every = spot_of(layout, piece.at(pair[1])), spots_for(layout, piece)
            near = [spot for spot in every if spot.corner == right.corner]
            same = [spot for spot in near if spot_of(layout, piece.at(spot.pose)) == right]
            choices = [[same], [same, near], [same, every], [every]][number % 4]
            spots.append(chance.choice(chance.choice(choices)))
        yield spots


def test_rules_verdicts_and_pictures_are_the_add_ons(visit, page):
    visitor, tally = visit(page), Counter()
    for number, document in enumerate(PUZZLES):
        puzzle = document.puzzle
        start = unsolved(document.layout, puzzle)
        free = free_pieces(start, puzzle)
        pieces = [*free, *(piece for piece in start.pieces if piece.pose)]
        visitor.open(number)
        for wanted in placements(start, puzzle, PLACEMENTS, seed=number):
            said, layout = visitor.set_out(wanted), start
            case = document.title, said
            told = spots_told(start, puzzle, said["tray"])
            for piece, spot, taken in zip(free, wanted, told, strict=True):
                is_legal = not puzzle_problems(layout.with_poses({piece.id: spot.pose}), puzzle)
                assert (taken == spot) == is_legal, case
                tally["refused"] += not is_legal
                layout = layout.with_poses({piece.id: taken and taken.pose})
            attempt = judge(layout, puzzle)
            assert not attempt.problems, case
            assert (said["kind"] == "solved") == attempt.solved, case
            tally["solved" if attempt.solved else "unsolved"] += 1
            for door in puzzle.doors:
                drawn = {pieces[int(each)].id for each in said["showing"][door.name].split()}
                seen = attempt.seen.get(door, {})
                assert drawn <= set(seen), case
                missed = [layout.piece(each) for each in set(seen) - drawn]
                shares = sight_of(layout).shares(door, missed).values()
                assert max(shares, default=0) < SURE_SHARE, case
                tally.update(seen[each].via.value for each in drawn)
                tally["missed"] += len(missed)
    print(dict(tally))
    assert all(tally[kind] for kind in ("solved", "unsolved", "refused", "direct", "mirror"))


def test_a_sliver_that_no_picture_shows_is_still_wrong_and_is_explained(visit, page):
    layout, puzzle = samples.SLIVER.layout, samples.SLIVER.puzzle
    (spot,) = (each for each in spots_for(layout, layout.ghosts[0]) if each.corner.name == "c5")
    assert judge(layout.with_poses({"a": spot.pose}), puzzle).seen
    visitor = visit(page)
    visitor.open(len(PUZZLES))
    said = visitor.set_out([spot])
    assert (said["kind"], said["showing"]) == ("sliver", {"S3": ""})
    assert said["caption"].endswith("Think about the large red ghost.")
    assert visitor.page.locator(".keyholes .tick").count() == 0


def test_hints_lead_from_any_placement_to_a_solution(visit, page):
    visitor, told = visit(page), []
    for number in (1, 5, 7, 8):
        puzzle = PUZZLES[number].puzzle
        start = unsolved(PUZZLES[number].layout, puzzle)
        free = free_pieces(start, puzzle)
        visitor.open(number)
        said = visitor.set_out([*placements(start, puzzle, 4, seed=0)][-1])
        for _ in range(2 * len(free)):
            if said["kind"] != "solved":
                depths, said = visitor.hint(), visitor.press("hint")
                assert len(depths) >= 3 and {each["kind"] for each in depths} == {"hint"}
                told.append(" | ".join(each["caption"] for each in depths))
        spots = spots_told(start, puzzle, said["tray"])
        poses = {piece.id: spot.pose for piece, spot in zip(free, spots, strict=True)}
        assert judge(start.with_poses(poses), puzzle).solved
    print(*told, sep="\n")
    assert not any("undefined" in text or "{" in text for text in told)
    for words in ("can't stay as it is. | Take back", "Look at", "| Put the", "no simple reason"):
        assert any(words in text for text in told), words
