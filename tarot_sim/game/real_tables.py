"""How people bid at 5: totals from the score logs that three groups of amateurs keep on GitHub."""

from typing import NamedTuple


class RealTable(NamedTuple):
    """By contract, from the prise up: its share of the contracts, and how often it was made."""

    log: str
    donnes: int
    shares: tuple[float | None, ...]
    made: tuple[float | None, ...]


REAL_TABLES = (
    RealTable("alex-conanec/Tarot", 580, (0.06, 0.53, 0.25, 0.16), (0.74, 0.63, 0.63, 0.66)),
    RealTable("martinwavelet/TarotDB", 640, (0.30, 0.56, 0.10, 0.04), (0.64, 0.77, 0.82, 0.74)),
    RealTable("andry937/tarot-compteur", 235, (None, 0.66, 0.14, 0.20), (None, 0.64, 0.76, 0.57)),
)
