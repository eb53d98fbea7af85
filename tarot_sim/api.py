"""The public names, which `tarot_sim` re-exports."""

from tarot_sim.analysis.batches.match import Match, bidding_match, match
from tarot_sim.analysis.batches.simulation import Summary, simulate, summarise
from tarot_sim.analysis.bidding.bid_search import evaluate_hand
from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.analysis.bidding.hand_files import evaluate_file
from tarot_sim.analysis.bidding.worksheet import Worksheet, worksheet
from tarot_sim.analysis.decisions.advice import Advice
from tarot_sim.analysis.decisions.best_choice import advise, choose, position_of
from tarot_sim.analysis.decisions.ecart_search import ecart
from tarot_sim.analysis.decisions.review import Review, review
from tarot_sim.analysis.games.partie import Partie, deal
from tarot_sim.analysis.games.playing import play, replay, replay_deal
from tarot_sim.analysis.games.transcript import Game
from tarot_sim.analysis.scoring.score import Score, score
from tarot_sim.analysis.scoring.score_sheet import ScoreSheet, score_file
from tarot_sim.base.errors import TarotError
from tarot_sim.base.language import speaking
from tarot_sim.base.version import __version__
from tarot_sim.engine.estimates import Estimate
from tarot_sim.formats.notation import read_hand
from tarot_sim.game.cards import Cards
from tarot_sim.game.records import Record
from tarot_sim.game.rules import Rules, load_rules

__all__ = [
    "Advice",
    "Cards",
    "Estimate",
    "Evaluation",
    "Game",
    "Match",
    "Partie",
    "Record",
    "Review",
    "Rules",
    "Score",
    "ScoreSheet",
    "Summary",
    "TarotError",
    "Worksheet",
    "__version__",
    "advise",
    "bidding_match",
    "choose",
    "deal",
    "ecart",
    "evaluate_file",
    "evaluate_hand",
    "load_rules",
    "match",
    "play",
    "position_of",
    "read_hand",
    "replay",
    "replay_deal",
    "review",
    "score",
    "score_file",
    "simulate",
    "speaking",
    "summarise",
    "worksheet",
]
