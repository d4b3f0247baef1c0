"""Check Puzzle, the generator, and making and checking a pack."""

from dataclasses import replace

import bpy

from pvpp_addon.formats.packs.pack import read_pack, write_pack
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import Document, finish
from pvpp_addon.puzzle.generator import generate
from pvpp_addon.puzzle.solver.solutions import Limits
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.modes.design.settings import settings
from pvpp_addon.ui.modes.design.shelf.kits import kept
from pvpp_addon.ui.overlay.layers import sketch_of
from tests.puzzle.drafts import ghost, on, piece
from tests.puzzle.kits import HOME_MADE
from tests.sight.scenes import box
from tests.ui.puzzles import (
    FREE_HAND,
    ONE,
    SLIVER,
    THREE,
    designing,
    document,
    pose_of,
    put,
    reading,
    refused,
    sidebar,
)
from tests.ui.screen import overlay_texts, undo_step


def test_one_solution_is_shown_rated_and_outdated_by_an_edit(addon):
    designing(ONE)
    with refused("Click Check Puzzle first"):
        addon.show_solution()
    addon.check_puzzle()
    assert (
        "exactly one solution Show Solution It is fair Level 1 It can be solved without"
        in sidebar()
    )
    assert reading().document.puzzle.level == 1 and pose_of("crate") is None
    addon.show_solution()
    assert pose_of("crate") == on("c3")
    put("crate", "c3", turn=90)
    assert "exactly one solution It is fair" in sidebar()
    for tool, reason in (
        (lambda: addon.show_solution(number=2), "no solution 2"),
        (addon.show_near_miss, "no near miss 1"),
        (addon.apply_suggestion, "suggested no change"),
    ):
        with refused(reason):
            tool()
    undo_step()
    put("boo", "d3")
    undo_step()
    assert "exactly one solution" not in sidebar()
    bpy.ops.ed.undo()
    assert "exactly one solution" in sidebar()


def test_an_unfinished_search_goes_on_only_for_its_own_draft(addon):
    designing(THREE)
    addon.check_puzzle(steps=1)
    assert "not finished. Solutions found so far: 0" in sidebar() and "Keep Searching" in sidebar()
    undo_step()
    put("boo", "d3")
    undo_step()
    assert "Keep Searching" not in sidebar()
    with refused("No search of this puzzle is unfinished"):
        addon.keep_searching()
    bpy.ops.ed.undo()
    addon.keep_searching(steps=1)
    assert "Solutions found so far: 1" in sidebar()
    addon.keep_searching()
    assert "has 3 solutions" in sidebar() and "Keep Searching" not in sidebar()
    addon.check_puzzle(steps=1)
    bpy.ops.wm.read_homefile(use_empty=True)
    designing(THREE)
    assert "Keep Searching" not in sidebar()


def test_the_panel_counts_along_with_keep_searching(addon):
    designing(THREE)
    addon.check_puzzle(steps=1)
    finish(session.unfinished_check[1].solutions(Limits(enough=2)))
    assert "Solutions found so far: 2" in sidebar()


def test_the_change_that_shrinks_a_search_is_one_click(addon):
    designing(document("S3", piece("crate"), piece("cube"), ghost("boo", pose=on("c4"))))
    addon.check_puzzle(steps=1)
    assert "To shrink the search most: lock" in sidebar()
    addon.apply_suggestion()
    assert len(reading().document.puzzle.free) == 1


def test_several_solutions_are_stepped_through_and_a_suggestion_leaves_one(addon):
    designing(THREE)
    addon.check_puzzle()
    assert "has 3 solutions" in sidebar() and "To leave one solution" in sidebar()
    found = set()
    for number in (1, 2, 3):
        addon.show_solution(number=number)
        assert f"Showing {number} of 3" in sidebar() and "Hidden" in overlay_texts()
        found.add(pose_of("crate"))
    assert found == {on("c2"), on("c3"), on("c4")}
    addon.apply_suggestion()
    assert "Hidden" in overlay_texts()
    addon.check_puzzle()
    assert "exactly one solution" in sidebar()


def test_a_near_miss_is_shown_with_a_ring_round_its_sliver(addon):
    designing(SLIVER)
    addon.check_puzzle()
    assert "has no solution" in sidebar() and "Show Near Miss" in sidebar()
    addon.show_near_miss()
    assert pose_of("crate") == on("c3") and overlay_texts()[0].startswith("Near miss")
    (ring,) = (mark for mark in sketch_of(bpy.context).pins if mark.text is None)
    assert ring.point[2] > 0.43


def test_what_makes_no_difference_is_named(addon):
    pieces = piece("crate"), piece("table", pose=on("f6")), ghost("boo", pose=on("c3"))
    designing(document("S3 W4 N4", *pieces))
    addon.check_puzzle()
    assert "Pieces that make no difference: table" in sidebar()
    assert "Doors that make no difference: S3, W4, N4 Any one of these can go" in sidebar()
    assert overlay_texts().count("Makes no difference") == 1


def test_the_generator_opens_its_puzzle_to_solve_or_to_edit(addon):
    made = finish(generate(1, 3))
    addon.generate_puzzle(level=1, seed=3)
    assert (mode_of(reading()).name, reading().stored) == ("solve", made)
    assert settings(bpy.context).generator_seed == 4
    addon.generate_puzzle(level=1, seed=3, show_solution=True)
    assert (mode_of(reading()).name, reading().document) == ("design", made)


def test_the_generator_uses_the_shelf_and_leaves_it_stocked(addon, tmp_path):
    with refused("The shelf is empty"):
        addon.generate_puzzle(use_shelf=True)
    write(Document(HOME_MADE), tmp_path / "kit.pvpp")
    addon.new_puzzle()
    addon.add_kit(filepath=str(tmp_path / "kit.pvpp"))
    offered = {shape.traits for shape in HOME_MADE.shapes.values()}
    for seed in range(2):
        addon.generate_puzzle(seed=seed, use_shelf=True, show_solution=bool(seed))
        layout = reading().stored.layout
        assert {layout.shapes[each.shape].traits for each in layout.furniture} <= offered
    assert {entry.shape.traits for entry in kept(bpy.context)} == offered


def test_a_folder_becomes_a_pack_with_credits_and_an_order(addon, tmp_path):
    def names():
        return [path.stem for path in read_pack(tmp_path).puzzles]

    with refused("holds no pack.json"):
        addon.make_pack(directory=str(tmp_path))
    for name in "bcd":
        write(ONE, tmp_path / f"{name}.pvpp")
    addon.make_pack(directory=str(tmp_path), title="Mine", author="Zoé", licence="CC0")
    addon.move_in_pack(filepath=str(tmp_path / "d.pvpp"), number=1)
    assert names() == ["d", "b", "c"] and "Mine By Zoé Licence: CC0 1. One" in sidebar()

    (tmp_path / "b.pvpp").rename(tmp_path / "a.pvpp")
    with refused("doesn't list it"):
        addon.move_in_pack(filepath=str(tmp_path / "a.pvpp"))
    addon.make_pack(directory=str(tmp_path), author="Max")
    pack = read_pack(tmp_path)
    assert (names(), pack.title, pack.author) == (["d", "c", "a"], "Mine", "Max")


def test_checking_a_pack_names_each_fault(addon, tmp_path, capfd):
    broken = replace(FREE_HAND, puzzle=replace(FREE_HAND.puzzle, doors=ONE.puzzle.doors))
    overrated = document("S4 W4", piece("crate"), ghost("boo", pose=on("d3")))
    overrated = replace(overrated, puzzle=replace(overrated.puzzle, level=4))
    tight = {"crate": box((-0.18, -0.18, 0), (0.18, 0.18, 1))}
    fragile = document("S3 W4", piece("crate"), ghost("boo", pose=on("c3")), shapes=tight)
    puzzles = [ONE, FREE_HAND, THREE, SLIVER, broken, overrated, ONE, fragile, ONE]
    pack = write_pack(tmp_path / "pack", puzzles)
    pack.puzzles[-1].unlink()
    addon.check_pack(directory=str(pack.folder))
    printed = "".join(capfd.readouterr())
    assert "Puzzles that pass: 3 of 9" in printed
    for fault in (
        "has 3 solutions",
        "has no solution",
        "The recorded solution fails",
        "It says level 4; 1 may suit it better",
        "the same puzzle as 01-one.pvpp",
        "It is not fair",
        "no such file",
    ):
        assert fault in printed and fault in sidebar()
    write(ONE, pack.puzzles[2])
    assert "has 3 solutions" not in sidebar()
