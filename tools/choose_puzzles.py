"""How the puzzles of the second pack were chosen: `python -m tools.choose_puzzles POOL OUT`.

POOL is a folder of puzzles, such as `pvpp generate --count` makes. OUT gets a pack of the best ones
for each chapter, still to be given their titles and notes.
"""

import sys
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import bpy  # noqa: F401  # It brings mathutils.

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.packs.pack import Chapter, write_pack
from pvpp_addon.formats.packs.puzzle_files import files_in
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model import Document, finish
from pvpp_addon.puzzle.analysis.level import level_of
from pvpp_addon.puzzle.deducer.explain import deduce
from pvpp_addon.puzzle.deducer.explanation import Explanation, Technique
from pvpp_addon.puzzle.deducer.facts import Facts, facts_of
from pvpp_addon.puzzle.generator.proof import survives_nudges
from pvpp_addon.puzzle.grid.draft import Draft
from pvpp_addon.puzzle.grid.spots import cells_of

IN_A_CHAPTER = 7
CLOSING_LEVELS = {"Putting It Together": 3, "Final Exams": 4}
# More places than this are hard to keep in mind.
MANY_PLACES = 8


@dataclass(frozen=True)
class Rated:
    document: Document
    explanation: Explanation
    insight: int

    @property
    def run(self) -> list[Technique]:
        return [step.technique for step in self.explanation.steps]


def rated(pool: Path) -> Iterator[Rated]:
    for document in map(read, files_in(pool)):
        layout, puzzle = document.layout, document.required_puzzle
        facts = finish(facts_of(layout, puzzle))
        explanation = finish(deduce(facts))
        if explanation.deducible:
            levelled = replace(document, puzzle=replace(puzzle, level=level_of(explanation)))
            yield Rated(levelled, explanation, insight(document, facts, explanation))


def insight(document: Document, facts: Facts, explanation: Explanation) -> int:
    """Points for tempting spots, double duty, a mirror and open floor, less for vague steps."""
    used, steps = explanation.techniques, explanation.steps
    vague = sum(len({pose.location for pose in step.left}) > MANY_PLACES for step in steps)
    in_the_open = any(not host for _, host in hosts(document))
    bonus = (Technique.TWO_JOBS in used) + 3 * (Technique.MIRROR in used) + 2 * in_the_open
    return min(tempting_spots(facts, explanation), 4) + bonus + len(used) - vague


def tempting_spots(facts: Facts, explanation: Explanation) -> int:
    """The moves of one piece from the solution that leave just one ghost seen, by just one door."""
    pieces, placed = range(len(facts.pieces)), explanation.placed
    right = [
        next(o for o in facts.options[n] if facts.spot(n, o).pose == placed[facts.pieces[n].id])
        for n in pieces
    ]

    def open_lines(options: list[int]) -> int:
        standing = [options[n] for n in pieces if not facts.is_ghost(n)]
        targets = (*range(facts.board.locked_ghosts), *options[len(standing) :])
        lines = (line for target in targets for line in facts.lines_to(target))
        return sum(bool(facts.clear((line,), standing)) for line in lines)

    moves = ([*right[:n], option, *right[n + 1 :]] for n in pieces for option in facts.options[n])
    return sum(open_lines(options) == 1 for options in moves)


def hosts(document: Document) -> list[tuple[str, str]]:
    """Each ghost's size, and the shape that it hides in, if any."""
    layout = document.layout
    shapes = {cell: each.shape for each in layout.furniture for cell in cells_of(layout, each)}
    return sorted((g.size, shapes.get(min(cells_of(layout, g)), "")) for g in layout.ghosts)


def idea(document: Document) -> Hashable:
    """Two puzzles are near-duplicates if they have the same furniture, hiding the same ghosts."""
    free = document.required_puzzle.free
    furniture = frozenset((each.shape, each.id in free) for each in document.layout.furniture)
    return furniture, tuple(hosts(document))


def best(offered: list[Rated], ideas: set[Hashable]) -> list[Rated]:
    """A chapter of new ideas, from short to long. A run of techniques loses a point at each use."""
    chosen: list[Rated] = []
    while offered and len(chosen) < IN_A_CHAPTER:
        top = max(offered, key=lambda it: it.insight - sum(it.run == old.run for old in chosen))
        offered = [each for each in offered if each is not top]
        draft = Draft(top.document.layout, top.document.required_puzzle)
        if idea(top.document) not in ideas and finish(survives_nudges(draft)):
            ideas.add(idea(top.document))
            chosen.append(top)
    return sorted(chosen, key=lambda each: len(each.run))


def choose(pool: list[Rated]) -> dict[str, list[Rated]]:
    """A chapter for each technique that is the hardest of a few puzzles, then two of long ones."""
    ideas = {idea(read(path)) for path in presets.puzzles().puzzles}
    chapters = {}
    for technique in Technique:
        own = [each for each in pool if each.explanation.techniques[-1] is technique]
        if len(own) > 2:
            short = [each for each in own if len(each.run) <= 6 or technique is Technique.WHAT_IF]
            chapters[str(technique.label).title()] = best(short, ideas)
    mixed = [each for each in pool if len(each.run) > 6 and len(each.explanation.techniques) > 2]
    for title, level in CLOSING_LEVELS.items():
        chapters[title] = best([it for it in mixed if level_of(it.explanation) == level], ideas)
    return chapters


def main(pool: str, out: str) -> None:
    documents: list[Document] = []
    chapters = []
    for title, own in choose(list(rated(Path(pool)))).items():
        if own:
            chapters.append(Chapter(title, len(documents)))
            documents += (each.document for each in own)
    write_pack(out, documents, chapters=chapters)


if __name__ == "__main__":
    main(*sys.argv[1:])
