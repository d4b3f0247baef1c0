"""Every text has its French, and the French fits its arguments."""

import ast
from string import Formatter

from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.text.language import catalogue, po_files
from pvpp_addon.model.text.message import Message, Quote
from tests.ui.english import message_calls, texts


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_nothing_is_untranslated_and_nothing_is_left_over(addon):
    assert set(texts()) == set(catalogue("fr"))


def test_no_text_is_translated_twice():
    lines = po_files()["fr"].read_text("utf-8").splitlines()
    _header, *entries = (line for line in lines if line.startswith("msgid "))
    assert len(entries) == len(catalogue("fr"))


def test_every_message_is_a_literal_that_gets_its_arguments():
    for path, call in message_calls():
        template, given = call.args[0], {keyword.arg for keyword in call.keywords}
        assert isinstance(template, ast.Constant), (path, call.lineno)
        assert None in given or fields(template.value) == given, (path, call.lineno)


def test_the_french_has_the_same_arguments_and_its_own_punctuation():
    for (_, english), french in catalogue("fr").items():
        assert fields(french) == fields(english), english
        assert not any(mark in french for mark in ("“", "'", " :", " ?", " !", " »", "« ")), french


def test_our_presets_are_translated_and_a_users_words_are_not():
    assert Quote(read(presets.halls()["tea-time"]).title).text("fr_FR") == "L’heure du thé"
    assert [Quote(words).text("fr") for words in ("Look", "{look}")] == ["Look", "{look}"]
    waiting = Message("Still to be placed: {pieces}", pieces=("trolley", "Look"))
    assert waiting.text("fr") == "Reste à placer\u00a0: desserte, Look"
