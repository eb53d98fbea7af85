"""The columns of a file of hands."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from tarot_sim.base.errors import FileError, TarotError
from tarot_sim.base.language import _
from tarot_sim.base.text import fold
from tarot_sim.formats.notation import read_bids, read_hand
from tarot_sim.formats.sheets.cells import Cells, text_of
from tarot_sim.formats.sheets.tables import NOTE, Sheet, read_sheet
from tarot_sim.formats.sheets.wording import COMMENTS, NO, heading_words

BIDS = r"(?:bid|bidding|auction|enchere|annonce|parole)"
EARLIER = (
    r"(?:avant|precedente?|anterieure?|deja|faite|moi|vou|adverse|autre|joueur"
    r"|earlier|previou|prior|before|so|far|me|you)"
)
WHOSE = r"(?:mon |ma |my |votre |your )?"
# A heading's words, in the singular, must match one of these whole.
COLUMNS = {
    "hand": rf"{WHOSE}(?:hand|main)(?: joueur| depart| initiale| distribuee| carte| card)?",
    "seat": rf"{WHOSE}(?:n |no |numero )?(?:seat|siege|place|position|po|rang|ordre)"
    r"(?: joueur| table| parole| no)?",
    "bids": rf"(?:{EARLIER} )*{BIDS}(?: {EARLIER})*|avant moi|before me",
    "players": r"player|joueur",
    "imposed": r"(?:contrat |contract )?(?:imposed|imposee?)",
}
# What a pupil or a teacher would bid, and our own answers, are notes.
NOTES = COMMENTS | {"reponse", "answer", "choix", "choice", "conseil", "corrige", "solution"}
NOTES |= {"attendue", "attendu", "expected", "choisie", "mon", "my", "recommendation", "runner"}
NOTES |= {"read", "score", "made", "error"}
# Under one of these headings, a filled cell would change the answer.
TELLING = re.compile(
    rf"\b(?:{BIDS}|seat|siege|chien|regle|rule|niveau|level|opponent|adversaire)\b"
)
ALSO_A_HAND = ("jeu", "cartes", "cards")
AFTER_A_BID = re.compile(r"\b(?:apres|after)\b.{0,12}\b(?:passe?s?|petite|prise|garde)\b")
OUR_ANSWERS = "read_as"


class HandVocabulary:
    """For `read_sheet`."""

    def keys_of(self, headings: Mapping[int, str]) -> dict[int, str]:
        """In a file that we wrote, everything from `recommendation` on is our own answer."""
        keys = {}
        in_our_answers = False
        for column, heading in headings.items():
            in_our_answers |= heading == "recommendation" and OUR_ANSWERS in headings.values()
            words = heading_words(heading)
            found = [key for key, form in COLUMNS.items() if re.fullmatch(form, " ".join(words))]
            if in_our_answers or (not found and NOTES.intersection(words)):
                keys[column] = NOTE
            elif found and not _is_one_player(heading):
                keys[column] = found[0]
        if "hand" not in keys.values():
            keys |= {c: "hand" for c, heading in headings.items() if fold(heading) in ALSO_A_HAND}
        return keys

    def missing(self, keys: Mapping[int, str]) -> list[str]:
        """Only the hand is needed."""
        return [] if "hand" in keys.values() else ["hand / main"]

    def is_a_row(self, texts: list[str]) -> bool:
        """Whether one of them is a whole hand."""
        return any(map(_is_a_hand, texts))

    def is_over_headings(self, text: str) -> bool:
        """A file of hands has no groups of columns."""
        return False


def _is_one_player(heading: str) -> bool:
    """Such a column holds a name, or perhaps a seat, and never the number of players."""
    return fold(heading) in ("joueur", "player")


def _is_a_hand(text: str) -> bool:
    with suppress(TarotError):
        return len(text) > 30 and bool(read_hand(text))
    return False


def _are_bids(text: str) -> bool:
    if AFTER_A_BID.search(fold(text)):
        return True
    with suppress(TarotError):
        return len(text) > 1 and bool(read_bids(text))
    return False


def read_hand_sheet(path: Path, tab_name: str | None) -> Sheet:
    """Raises FileError if a column that is not understood seems to bear on the bid."""
    sheet = read_sheet(path, HandVocabulary(), tab_name)
    sheet.check_one_column_each(*COLUMNS)
    telling = {
        column
        for column, heading in sheet.headings.items()
        if TELLING.search(" ".join(heading_words(heading)))
    }
    for line, cells in hand_rows(sheet):
        for column, cell in cells.items():
            text = text_of(cell)
            spills = sheet.tab.delimiter == "," and column > max(sheet.headings)
            if column in sheet.keys or fold(text) in NO or spills:
                continue
            may_be_a_seat = _is_one_player(sheet.name_of(column)) and text in {*"12345"}
            if column in telling or may_be_a_seat or _are_bids(text):
                raise sheet.not_understood(column, line)
    if not any(hand_rows(sheet)):
        raise FileError(_("{path} has nothing to read.", path=path))
    return sheet


def hand_rows(sheet: Sheet) -> Iterator[tuple[int, Cells]]:
    """Those with something in one of our columns, but for a row of totals."""
    for line, cells in sheet.body():
        is_ours = any(sheet.keys.get(column, NOTE) != NOTE for column in cells)
        is_total = fold(text_of(cells[min(cells)])) in ("total", "totaux")
        if is_ours and not (is_total and not _is_a_hand(sheet.text(cells, "hand"))):
            yield line, cells
