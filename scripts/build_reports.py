"""Rebuild reports/, and save each report's fitted count as the one that `evaluate-hand` shows."""

import argparse
import json
from pathlib import Path

from tarot_sim.analysis.bidding.counts import FITTED
from tarot_sim.analysis.studies.study import conduct
from tarot_sim.base.language import speaking
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.game.contracts import DEFAULT_LEVEL
from tarot_sim.reports.build import DEFAULT_DEALS, MARKDOWN, publish

FOLDER = Path(__file__).parent.parent / "reports"
EDITIONS = {
    3: {"en": "3-players"},
    4: {"en": "4-players", "fr": "4-joueurs"},
    5: {"en": "5-players"},
}


def rebuild(players: int, deals: int) -> None:
    study = conduct(Settings.checked(players, "fft", DEFAULT_LEVEL, 0), deals, Engine())
    for language, name in EDITIONS[players].items():
        with speaking(language):
            publish(FOLDER / name, lambda: study, MARKDOWN)
    if study.bidding:
        counts = json.loads(FITTED.read_text("utf-8")) | {str(players): vars(study.bidding.count)}
        FITTED.write_text(json.dumps(counts, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=list(EDITIONS))
    parser.add_argument("--deals", type=int, default=DEFAULT_DEALS)
    args = parser.parse_args()
    for table in args.players:
        rebuild(table, args.deals)
