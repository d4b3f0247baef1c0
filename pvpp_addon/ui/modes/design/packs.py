"""Making a pack of a folder, putting it in order, and checking all of its puzzles."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from bpy.props import IntProperty, StringProperty
from bpy.types import Context, Event

from ....formats.disk.errors import FileError
from ....formats.disk.real_paths import real_path
from ....formats.packs.pack import read_pack, with_every_file, write_index
from ....formats.packs.solved import fingerprint
from ....model import Document, Message, Progress, PuzzleKind, PvppError, Work, subtask
from ....puzzle.analysis.fairness import fairness
from ....puzzle.analysis.level import level_of
from ....puzzle.deducer.explain import explain
from ....puzzle.grid.attempt import judge
from ....puzzle.solver.solutions import solve
from ...core import paths
from ...core.command import Command, Outcome
from ...core.session import session
from ...core.work import LongCommand
from ..solve.library import read_puzzle


@dataclass(frozen=True)
class Finding:
    """What checking found of the puzzle with this fingerprint. It passes without a `failure`."""

    fingerprint: str
    failure: Message | None
    advice: Message | None = None


@dataclass(frozen=True)
class CheckedPack:
    """The pack that the panel lists, with what checking found of each file."""

    folder: Path
    findings: dict[Path, Finding] = field(default_factory=dict)


class _OnFolder(Command):
    """An operator on a pack's folder. It changes only files, so there is nothing to undo."""

    bl_options = set()
    needs_hall = needs_object_mode = False

    directory: str

    def invoke(self, context: Context, event: Event) -> Outcome:
        if session.checked_pack:
            self.directory = f"{session.checked_pack.folder}/"
        return self.open_file_browser()

    def folder(self) -> Path:
        return real_path(paths.resolved(self.directory))


class PVPP_OT_make_pack(_OnFolder):
    """Make a pack of a folder of puzzles, or add the folder's new puzzles to its pack"""

    bl_idname, bl_label = "pvpp.make_pack", "Make Pack"

    directory: paths.path_property("DIR_PATH")
    title: StringProperty(name="Title", description="Empty keeps the pack's", options={"SKIP_SAVE"})
    author: StringProperty(
        name="Author", description="Empty keeps the pack's", options={"SKIP_SAVE"}
    )
    licence: StringProperty(
        name="Licence", description="Such as CC0-1.0. Empty keeps the pack's", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> Message:
        pack = with_every_file(read_pack(self.folder()))
        pack = replace(
            pack,
            title=self.title.strip() or pack.title,
            author=self.author.strip() or pack.author,
            licence=self.licence.strip() or pack.licence,
        )
        write_index(pack)
        session.checked_pack = CheckedPack(pack.folder)
        return Message("Puzzles in “{title}”: {count}", title=pack.title, count=len(pack.puzzles))


class PVPP_OT_move_in_pack(Command):
    """Move this puzzle up or down in its pack's order"""

    bl_idname, bl_label, bl_options = "pvpp.move_in_pack", "Move in Pack", set()
    repeats = True
    needs_hall = needs_object_mode = False

    filepath: paths.path_property()
    number: IntProperty(
        name="Number", description="Its new place, from 1", default=1, min=1, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        path = paths.resolved(self.filepath)
        pack = read_pack(path.parent)
        if path not in pack.puzzles:
            raise FileError(path, Message("Its folder's pack doesn't list it"))
        order = [other for other in pack.puzzles if other != path]
        order.insert(self.number - 1, path)
        write_index(replace(pack, puzzles=tuple(order)))


class PVPP_OT_check_pack(_OnFolder, LongCommand):
    """Check that every puzzle of a pack opens, can be solved and is fair, and measure its level"""

    bl_idname, bl_label = "pvpp.check_pack", "Check Pack"
    follows_hall = False

    directory: paths.path_property("DIR_PATH")

    def work(self, context: Context) -> Work[CheckedPack]:
        return _check(self.folder())

    def done(self, context: Context, checked: CheckedPack) -> Message:
        session.checked_pack = checked
        failures = {path: it.failure for path, it in checked.findings.items() if it.failure}
        for path, failure in failures.items():
            self.warn(FileError(path.name, failure).message)
        for path, finding in checked.findings.items():
            if finding.advice:
                self.warn(FileError(path.name, finding.advice).message)
        count = len(checked.findings)
        return Message("Puzzles that pass: {good} of {all}", good=count - len(failures), all=count)


def _check(folder: Path) -> Work[CheckedPack]:
    puzzles, checked = read_pack(folder).puzzles, CheckedPack(folder)
    first_with: dict[str, Path] = {}
    for done, path in enumerate(puzzles):
        doing = Message("Checking {number} of {all}", number=done + 1, all=len(puzzles))
        start, end, key = done / len(puzzles), (done + 1) / len(puzzles), ""
        failure: Message | None
        advice = None
        yield Progress(doing, start)
        try:
            document = read_puzzle(path)
            twin = first_with.setdefault(key := fingerprint(document), path)
            if twin != path:
                failure = Message("It is the same puzzle as {file}", file=twin.name)
            else:
                failure = yield from subtask(_failure(document), start, end, doing)
            if not failure:
                advice = yield from subtask(_level_advice(document), end, end, doing)
        except PvppError as error:
            failure = error.cause if isinstance(error, FileError) else error.message
        checked.findings[path] = Finding(key, failure, advice)
    return checked


def _failure(document: Document) -> Work[Message | None]:
    layout, puzzle = document.layout, document.required_puzzle
    if puzzle.kind is PuzzleKind.FREE_HAND:
        proof = judge(layout, puzzle)
        failing = Message("The recorded solution fails. {cause}", cause=proof.messages[0])
        return None if proof.solved else failing
    solutions = yield from solve(layout, puzzle)
    if not solutions.is_unique:
        return solutions.message
    fair = yield from fairness(layout, puzzle, solutions)
    return None if fair.fair else fair.messages[0]


def _level_advice(document: Document) -> Work[Message | None]:
    """Another level than the stored one is only suggested: an earlier measure may have set it."""
    puzzle = document.required_puzzle
    if puzzle.kind is PuzzleKind.FREE_HAND or puzzle.level is None:
        return None
    level = level_of((yield from explain(document.layout, puzzle)))
    advice = Message(
        "It says level {said}; {level} may suit it better", said=puzzle.level, level=level
    )
    return None if level == puzzle.level else advice
