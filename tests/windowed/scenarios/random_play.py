"""Rounds of random input, each in a new scene. See test_random_play.py for the settings."""

import itertools
import os
import random

from tests.windowed import internals
from tests.windowed.random_user import RandomUser

_BURST = 20  # Events between two checks.
_LONGEST_ROUND = 120
_KEYMAPS = ("Blender", "Industry_Compatible")


def no_hall(window, chance):
    pass


def plain_hall(window, chance):
    window.run("build_hall")


def game(window, chance):
    seats = {"blue": chance.choice(("EASY", "RANDOM")), "green": chance.choice(("PERSON", "EASY"))}
    window.run("new_game", seed=chance.randrange(1000), coach=chance.random() < 0.3, **seats)
    for _ in range(chance.choice((0, 0, 3))):  # On to hiding ghosts.
        with window.in_view():
            is_bot = internals.is_bots_turn()
        window.run("play_bot" if is_bot else "end_turn")


def solving(window, chance):
    window.run("start_puzzle", filepath=str(chance.choice(internals.puzzle_files()[:12])))


def designing(window, chance):
    solving(window, chance)
    window.run("design_from_hall")


def test_play(window, chance):
    designing(window, chance)
    window.run("test_play")


def game_in_the_play_view(window, chance):
    game(window, chance)
    window.run("enter_play_view")


def solving_in_the_play_view(window, chance):
    solving(window, chance)
    window.run("enter_play_view")


_MODES = (solving, game, designing, test_play, plain_hall, no_hall)
_MODES += (game_in_the_play_view, solving_in_the_play_view)


def scenario(window):
    seed, events = int(os.environ["PVPP_SEED"]), int(os.environ["PVPP_EVENTS"])
    per_round = min(events // (len(_MODES) * len(_KEYMAPS)), _LONGEST_ROUND)
    window.screenshots.mkdir(parents=True, exist_ok=True)
    with (window.screenshots / f"random_play-{seed}.log").open("w") as log:
        user = RandomUser(window, log)
        for number in itertools.count(int(os.environ["PVPP_FIRST_ROUND"])):
            try:
                yield from patiently(window, play_round(user, seed, number, per_round))
            except Exception as error:
                error.add_note(f"Seed {seed}, round {number}, event {user.events}: see {log.name}")
                raise
            if user.events >= events and number + 1 >= len(_MODES) * len(_KEYMAPS):
                break
    print(f"{user.events} events, {user.events_in_hand} in hand, {user.pieces_placed} placed")
    assert user.events_in_hand, "No piece was ever taken"


def patiently(window, steps):
    """Take no step while the play view opens, since the window may then have no 3D view.

    That can be at any moment: long work, such as the daily puzzle, opens it when it ends.
    """
    for _ in steps:
        yield
        yield from window.wait_for_workspace()


def play_round(user, seed, number, events):
    """It depends on no earlier round, so it can be played again by itself."""
    window, chance = user.window, random.Random(f"{seed} {number}")
    lap, index = divmod(number, len(_MODES))
    mode, keymap = _MODES[index], _KEYMAPS[(lap + index) % len(_KEYMAPS)]
    options = {
        "right_click_select": chance.random() < 0.25,
        "emulate_middle_button": keymap == "Blender" and chance.random() < 0.5,
    }
    user.note(f"ROUND {number}: {mode.__name__}, {keymap}, {options}")
    yield from window.start_afresh()
    yield from window.use_keymap(keymap, **options)
    mode(window, chance)
    yield from window.settle()
    user.begin(chance)
    last = user.events + events
    while user.events < last:
        burst_ends = min(user.events + _BURST, last)
        while user.events < burst_ends:
            yield from user.act()
        yield from user.check()
    user.check_mending()
