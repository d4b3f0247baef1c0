"""One result for each input file, in order. A bad file is reported, and the rest go on."""

from collections.abc import Callable, Sequence

from ..formats.pvpp.reader import read
from ..model import Document, Message, Progress
from . import status
from .console import Console
from .patterns import expanded, refuse_unmatched


def for_each_file(
    words: Sequence[str], console: Console, job: Callable[[str, Document], int | None]
) -> int:
    """Give `job` each file's name and document. It prints one result, and may return a status.

    `words` are paths or patterns. Use it for a single file too, so that an error names it.
    Returns the highest status.
    """
    files = [file for word in words for file in expanded(word)]
    worst = status.DONE
    for index, file in enumerate(files):
        if len(files) > 1:
            doing = Message("File {number} of {count}", number=index + 1, count=len(files))
            console.progress(Progress(doing, index / len(files)))
        try:
            refuse_unmatched(file)
            outcome = job(file, read(file)) or status.DONE
        except BrokenPipeError:
            raise
        except Exception as error:  # noqa: BLE001  # It is reported, and sets the status.
            outcome = console.fail(error, file)
        worst = max(worst, outcome)
    return worst
