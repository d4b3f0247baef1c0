"""Play Again, and the tally of wins that runs through such games.

Only the wins of earlier games are stored. The game in the hall is added when the tally is read, so
no undo, take-back or reopening can count it twice.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from bpy.types import Context

from ....blender.pointers import scene_of
from ....blender.scene.snapshot import HallSnapshot
from ....blender.scene.status import update_status
from ....blender.scene.tags import hall_root
from ....games.rule_sets import rule_set
from ....model import Colour, Message
from ...core import watch
from ...core.command import Command
from .snapshot import GameSnapshot
from .starting import SEEDS, begin

_VERSION = 1


def wins_of(snapshot: HallSnapshot) -> Counter[Colour]:
    """The games that each player has won since New Game. A shared win counts for each."""
    wins = Counter(GameSnapshot.of(snapshot).states[-1].winners)
    match snapshot.status.earlier_wins:
        case {"version": version, "wins": dict(earlier)} if version == _VERSION:
            wins += Counter({c: earlier[c] for c in Colour if isinstance(earlier.get(c), int)})
    return wins


class PVPP_OT_play_again(Command):
    """Start another game with the same players. The next one leads"""

    bl_idname, bl_label = "pvpp.play_again", "Play Again"

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        return None if GameSnapshot.now(context).is_over else Message("Finish the game first")

    def run(self, context: Context) -> Message:
        ended, wins = GameSnapshot.now(context), wins_of(watch.required(context))
        opening = ended.states[0]
        lead, *others = opening.players
        seed = Random(opening.game.seed).randrange(SEEDS)
        game = replace(opening.game, players=(*others, lead), seed=seed)
        game = rule_set(game.rules).dealt(game)
        report = begin(self, context, replace(ended.document, game=game))
        update_status(
            hall_root(scene_of(context)), earlier_wins={"version": _VERSION, "wins": wins}
        )
        return report
