import gettext
import re
from string import Formatter

import translations
from conftest import HAND

from tarot_sim.base import language
from tarot_sim.cli import tarot_sim


def fields(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def test_every_message_is_translated_with_the_same_fields():
    source = translations.read_french()
    compiled = gettext.translation(language.DOMAIN, language.FOLDER, ["fr"])
    wanted = translations.messages()
    assert {message.id for message in source if message.id} == wanted
    for message in wanted:
        french = source[message].string
        if isinstance(message, tuple):
            message, french, shipped = message[1], french[1], compiled.ngettext(*message, 2)
        else:
            shipped = compiled.gettext(message)
        assert french, message
        assert shipped == french, "run scripts/translations.py"
        assert fields(french) <= fields(message)


def test_french_by_option_or_locale(cli, monkeypatch):
    by_option = cli("evaluate-hand", HAND, "--deals", 2000, "--level", "club", "--lang", "fr").out
    assert "4 joueurs" in by_option
    assert "2\u00a0000 donnes" in by_option
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert cli("evaluate-hand", HAND, "--deals", 2000, "--level", "club").out == by_option
    assert "pas une carte" in cli("evaluate-hand", "Zco").err
    assert "Quoi annoncer" in cli("--help").out
    assert "Valeur incorrecte" in cli("simulate", "--deals", "x").err


def test_json_is_the_same_in_every_language(cli, tmp_path):
    (tmp_path / "hands.csv").write_text(f"hand\n{HAND}\n21 22\n")
    for arguments in (
        ["evaluate-hand", "--file", "hands.csv", "--deals", 50],
        ["deal", "--play"],
        ["simulate", "--deals", 50],
    ):
        assert (
            cli(*arguments, "--json", "--lang", "fr").out
            == cli(*arguments, "--json", "--lang", "en").out
        )


def test_no_english_is_left_in_the_french(cli):
    for command in tarot_sim.commands.values():
        command._help_option = None  # click keeps it, in the language of an earlier test
    english = re.compile(r"\b(the|and|with|of|is|for|your|graine|TEXT|INTEGER|PATH|CARDS?)\b")
    helps = [cli(name, "--help", "--lang", "fr").out for name in tarot_sim.commands]
    messages = [str(message.string) for message in translations.read_french() if message.id]
    assert [text for text in [*helps, *messages] if english.search(text)] == []
