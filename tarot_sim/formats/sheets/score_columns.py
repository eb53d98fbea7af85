"""The columns of a score sheet."""

import re
from collections.abc import Mapping
from contextlib import suppress

from tarot_sim.base.errors import TarotError
from tarot_sim.base.text import fold
from tarot_sim.formats.notation import read_bid
from tarot_sim.formats.sheets.bonuses import is_bonus_heading
from tarot_sim.formats.sheets.cells import read_number
from tarot_sim.formats.sheets.tables import NOTE
from tarot_sim.formats.sheets.wording import COMMENTS, heading_words
from tarot_sim.game.contracts import PASS

POINTS = r"(?:card )?(?:point|pt)"
ATTACK = r"(?:preneur|preneuse|taker|attaque|attack|attaquant)"
DEFENCE = r"(?:defense|defence|defenseur|defender)"
GOT = r"(?:fait|realise|obtenu|ramasse|compte|made|won|taken|pli|carte|final|finaux)"
# A heading's words must match one of these whole.
COLUMNS = {
    "taker": rf"(?:joueur |player )?(?:{ATTACK}|declarant|declarer|prend|pri)",
    "partner": r"(?:joueur |player )?(?:partner|partenaire|appelee?|appel|called|teammate"
    r"|(?:co ?)?equipi(?:er|ere)|associee?|alliee?|avec|with)(?: appelee?| preneur)?",
    "sat_out": r"(?:joueur )?(?:(?:sat |sitting )?out|morte?|absente?|repos|exempt|ne joue pas)",
    "playing": rf"(?:joueur|player|j|p|{DEFENCE}|def|adversaire|opponent|present|participant)"
    r"(?: \d| present)?",
    "contract": r"(?:type )?(?:contract|contrat|bid|enchere)(?: final| joue| demande| annonce)?",
    "bouts": rf"(?:{ATTACK} )?(?:bout|oudler)(?: {GOT})?(?: {ATTACK})?",
    "points": rf"(?:{ATTACK} )?{POINTS}(?: {GOT})?(?: {ATTACK})?",
    "defence_points": rf"{POINTS}(?: {GOT})? {DEFENCE}|{DEFENCE} {POINTS}",
    "margin": r"(?:ecart|marge|margin|difference|diff|combien"
    r"|(?:faite?|gagnee?) (?:ou )?(?:chutee?|perdue?))(?: point| pt| contrat)?",
    "outcome": r"(?:contrat )?(?:resultat|result|outcome|issue|victoire"
    r"|faite?|reussie?|gagnee?|rempli|made|won)",
    "announced": r"annonce|announcement|prise",  # bonuses, or the contract if no other column is
    "bonuses": r"(?:autre |other )?(?:bonu|bonuse|prime|extra)(?: et annonce)?|annonce et prime",
}
NOTES = COMMENTS | {"date", "heure", "time", "jour", "day", "horodateur", "timestamp", "lieu", "id"}
NOTES |= {
    "n",
    "no",
    "numero",
    "donne",
    "partie",
    "manche",
    "tour",
    "round",
    "game",
    "deal",
    "table",
}
NOTES |= {"donneur", "dealer", "distributeur", "roi", "king", "couleur", "suit"}
NOTES |= {"score", "total", "cumul", "faire", "objectif", "target", "multiplicateur", "coefficient"}
# Under a heading with one of these, a filled cell would change the score.
TELLING = re.compile(
    r"\b(?:poignee|chelem|petit|misere|bout|prime|bonu|malu|penalite|penalty|amende|contree?"
    r"|surcontre|partenaire|partner|seule?|alone|mort|annulee?|cancelled|void)\b"
)


class ScoreVocabulary:
    """For `read_sheet`."""

    def keys_of(self, headings: Mapping[int, str]) -> dict[int, str]:
        """Each bonus may have a column or several, all with the key `bonuses`."""
        keys = {column: key for column, heading in headings.items() if (key := _key_of(heading))}
        for column, key in keys.items():
            if key == "announced":
                keys[column] = "bonuses" if "contract" in keys.values() else "contract"
        return keys

    def missing(self, keys: Mapping[int, str]) -> list[str]:
        """A margin needs no bouts beside it."""
        found = set(keys.values())
        lacks = {
            "taker / preneur": "taker" not in found,
            "contract / contrat": "contract" not in found,
            "bouts": not found & {"bouts", "margin"},
            "points": not found & {"points", "defence_points", "margin"},
        }
        return [name for name, lacking in lacks.items() if lacking]

    def is_a_row(self, texts: list[str]) -> bool:
        """Whether they hold a contract and a number."""
        has_a_number = any(read_number(text) is not None for text in texts)
        return len(texts) >= 3 and has_a_number and any(map(is_a_contract, texts))

    def is_over_headings(self, text: str) -> bool:
        """A bonus, a side, or the points."""
        words = " ".join(heading_words(text))
        return is_bonus_heading(text) or bool(re.fullmatch(f"{ATTACK}|{DEFENCE}|{POINTS}", words))


def _key_of(heading: str) -> str | None:
    words = heading_words(heading)
    if COMMENTS.intersection(words):
        return NOTE
    if is_bonus_heading(heading):
        return "bonuses"
    for key, form in COLUMNS.items():
        if re.fullmatch(form, " ".join(words)):
            return key
    return NOTE if NOTES.intersection(words) and not is_telling(heading) else None


def is_telling(heading: str) -> bool:
    """Whether a heading that is not understood speaks of something that counts in the score."""
    is_an_initial = fold(heading) in ("a", "d", "s", "t")  # of a side, or of a poignée's size
    return is_an_initial or bool(TELLING.search(" ".join(heading_words(heading))))


def is_a_contract(text: str) -> bool:
    """Whether a cell holds a bid other than a pass."""
    with suppress(TarotError):
        return read_bid(text) != PASS
    return False
