"""Results for the command line, pages and scripts. The keys of the JSON reports are promised."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ..games.common.state import State
from ..games.replay import opening_notices
from ..model import Door, Message, Pose
from ..model.text.message import Paragraph
from ..rules.problem import Problem
from ..sight.sighting import Sighting

if TYPE_CHECKING:  # `pvpp check` starts sooner without the solver.
    from ..puzzle.analysis.outlook import SearchOutlook
    from ..puzzle.deducer.explanation import Explanation
    from ..puzzle.solver.solutions import Solutions

Report: TypeAlias = dict[str, Any]
Verdicts: TypeAlias = Mapping[Door, Mapping[str, Sighting]]


def door_verdict(door: Door, ghosts: Collection[Message | str]) -> Message:
    if ghosts:
        return Message("{door} sees {ghosts}", door=door.name, ghosts=tuple(ghosts))
    return Message("{door} sees nobody", door=door.name)


def check_report(verdicts: Verdicts, problems: Sequence[Problem]) -> Report:
    return {
        "doors": {
            door.name: {ghost: {"via": how.via, "ray": how.ray} for ghost, how in seen.items()}
            for door, seen in verdicts.items()
        },
        "problems": [
            {"rule": problem.rule, "pieces": problem.pieces, "message": str(problem.message)}
            for problem in problems
        ],
    }


def replay_report(state: State) -> Report:
    notices = [str(notice) for notice in opening_notices(state.opening)]
    return {
        "round": state.round,
        "phase": state.phase,
        "to_play": state.to_play.colour if state.to_play else None,
        "side": state.side,
        "boxed": state.boxed,
        "scores": state.scores,
        "winners": state.winners,
        **({"notices": notices} if notices else {}),
        **state.report,
    }


def solve_report(solutions: "Solutions", outlook: "SearchOutlook | None" = None) -> Report:
    message = Paragraph(solutions.message, *outlook.messages) if outlook else solutions.message
    return {
        "count": solutions.count,
        "complete": solutions.complete,
        "solutions": [poses_report(poses) for poses in solutions.listed],
        "message": str(message),
    }


def explanation_report(explanation: "Explanation") -> Report:
    guess, dead_end = explanation.guess, explanation.dead_end
    return {
        "deducible": explanation.deducible,
        "steps": [
            {
                "technique": step.technique,
                "piece": step.piece,
                "left": list(map(_pose_report, step.left)),
                "text": str(step.message),
            }
            for step in explanation.steps
        ],
        "guess": guess
        and {
            "piece": guess.piece,
            "left": list(map(_pose_report, guess.left)),
            "text": str(guess.message),
        },
        "dead_end": dead_end and str(dead_end.message),
    }


def explanation_lines(explanation: "Explanation") -> list[Message]:
    return [
        Message(
            "Step {number}, {name}: {text}", number=number, name=s.technique.label, text=s.message
        )
        for number, s in enumerate(explanation.steps, 1)
    ]


def _pose_report(pose: Pose) -> Report:
    return {"location": pose.location, "rotation": pose.rotation}


def poses_report(poses: Mapping[str, Pose]) -> list[Report]:
    return [{"id": piece_id, **_pose_report(pose)} for piece_id, pose in poses.items()]
