"""What a hall remembers besides its document, until another one is built in its place."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from bpy.types import Object

from ...model import Pose, as_point
from .stored import damaged, require_local

_KEY = "pvpp_extras"


@dataclass(frozen=True)
class HallStatus:
    """A hall's state besides its document. .blend files store the field names: never rename."""

    #: Whether a puzzle is being solved, and not designed.
    solving: bool | None = None
    #: During test-play: where the designer had left the free pieces.
    draft: Mapping[str, Pose | None] | None = None
    #: How many of the puzzle's hints were spent when this attempt began. See solved.Hints.
    hints: int | None = None
    #: The number of a game's move that is on show, where 0 is the opening.
    move: int | None = None
    #: The name of the door that has the keyhole.
    door: str | None = None
    #: The digest of the document as it was last built, opened or saved.
    saved: str | None = None
    #: The wins of the games that led to this one by Play Again, as JSON with a version.
    earlier_wins: object = None
    #: What Finish My Puzzle must keep: the ids of pieces, and the names of doors.
    pinned_pieces: Sequence[str] | None = None
    pinned_doors: Sequence[str] | None = None


def status_of(root: Object) -> HallStatus:
    try:
        values = dict(json.loads(root.get(_KEY) or "{}"))
        status = HallStatus(**{name: values.get(name) for name in vars(HallStatus())})
        for pins in (status.pinned_pieces, status.pinned_doors):
            frozenset(pins or ())  # A TypeError, unless it is a list of plain values.
        if (draft := values.get("draft")) is None:
            return status
        return replace(status, draft={key: pose and _pose(pose) for key, pose in draft.items()})
    except (AttributeError, TypeError, ValueError) as error:
        raise damaged(root) from error


def set_status(root: Object, status: HallStatus) -> None:
    require_local(root)
    values = {name: value for name, value in vars(status).items() if value is not None}
    root[_KEY] = json.dumps(values, default=lambda pose: (pose.location, pose.rotation))
    root.update_tag()


def update_status(root: Object, **changes: Any) -> None:
    set_status(root, replace(status_of(root), **changes))


def _pose(stored: Any) -> Pose:
    return Pose(*map(as_point, np.array(stored, dtype=np.float64)))
