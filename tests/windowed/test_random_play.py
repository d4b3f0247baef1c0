"""Random play with a real mouse and keyboard. Environment variables set the run:

PVPP_SEED         another seed
PVPP_EVENTS       how many events, at least
PVPP_FIRST_ROUND  the round to start at, such as one that failed
PVPP_ZIP          a built extension to test, in place of this checkout

Every event is listed in out/screenshots/random_play-<seed>.log. A seed fixes the user's choices,
but not how far a bot has come when they click, so two runs may part ways.
"""

import os

DEFAULTS = {"PVPP_SEED": "1", "PVPP_EVENTS": "360", "PVPP_FIRST_ROUND": "0"}


def test_the_window_answers_and_the_rules_hold_after_random_input(in_window, monkeypatch):
    for name, default in DEFAULTS.items():
        monkeypatch.setenv(name, os.environ.get(name, default))
    seconds = 600 + 2 * int(os.environ["PVPP_EVENTS"])
    in_window("random_play", screen="800x600", seconds=seconds, real_input=True)
