"""From New Game's choices to a game in the hall."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from bpy.types import Context

from ....formats.packs import presets
from ....formats.pvpp.reader import read
from ....games.common import young_child
from ....games.replay import new_game
from ....games.rule_sets import RULE_SETS
from ....model import Document, Layout, Message, PvppError
from ....rules.shuffling import shuffled
from ...core import viewport, watch
from ...core.command import Command, has_unsaved_work
from ...core.opening import open_document
from ...core.paths import resolved
from ...play.window.entering import enter_if_clicked
from . import seats, words
from .bots import wake_bots
from .choices import CURRENT, SHUFFLED
from .snapshot import GameSnapshot

SEEDS = 1_000_000


def begin(operator: Command, context: Context, document: Document) -> Message:
    """Put a game in the hall, and set it going."""
    open_document(context, document)
    viewport.frame_hall(context, watch.required(context))
    enter_if_clicked(operator, context)
    wake_bots(operator, context)
    return words.headline(GameSnapshot.now(context))


def warning_for(choices: Any, context: Context) -> Message | None:
    """What the dialog warns of, since a refusal after Start would lose every choice."""
    try:
        players = list(seats.players(choices))
        layout = _opening(choices, context).layout if choices.hall == CURRENT else Layout()
        new_game(layout, players, rules=choices.rules, deck=_deck(choices))
    except PvppError as error:
        return error.message
    snapshot = watch.current(context)
    if snapshot and snapshot.stored.game:
        game = GameSnapshot.of(snapshot)
        if game.moves and not game.is_over:
            return Message("This ends the game in progress")
        if choices.hall == CURRENT or not game.layout.shapes:  # No model of their own is lost.
            return None
    if has_unsaved_work(context):
        return Message("The game replaces the hall, whose changes are not in a .pvpp file")
    return None


def start(operator: Command, context: Context, choices: Any) -> Message:
    seats.reconcile(choices)
    for_child, opening = seats.has_child(choices), _opening(choices, context)
    covered = young_child.COVERED_MIRROR if for_child else choices.covered_mirror
    coach = young_child.COACH if for_child else choices.coach
    layout = replace(opening.layout, covered_mirror=covered)
    players = list(seats.players(choices))
    # Like a deck, a house rule stays among the choices while other rules are played.
    house_rules = [key for key in RULE_SETS[choices.rules].house_rule_keys if getattr(choices, key)]
    game = new_game(
        layout, players, choices.seed, coach, choices.rules, _deck(choices), house_rules
    )
    return begin(operator, context, replace(game, title=opening.title))


def _deck(choices: Any) -> Path | None:
    """A deck stays among the choices while rules without cards are played."""
    return resolved(choices.deck) if choices.deck and RULE_SETS[choices.rules].deal else None


def _opening(choices: Any, context: Context) -> Document:
    if choices.hall == CURRENT:
        snapshot = watch.required(context)
        return Document(snapshot.layout, snapshot.stored.title)
    if choices.hall == SHUFFLED:
        return Document(shuffled(choices.seed))
    return read(presets.halls()[choices.hall])
