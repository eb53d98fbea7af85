"""The public names, which `tarot_sim` re-exports."""

from tarot_sim.analysis.advice import Advice
from tarot_sim.analysis.advise import advise, choose, position_of
from tarot_sim.analysis.ecart import ecart
from tarot_sim.analysis.estimates import Estimate
from tarot_sim.analysis.evaluate import evaluate_hand
from tarot_sim.analysis.evaluation import Evaluation
from tarot_sim.analysis.games import play, replay, replay_deal
from tarot_sim.analysis.hand_files import evaluate_file
from tarot_sim.analysis.match import Match, bidding_match, match
from tarot_sim.analysis.partie import Partie, deal
from tarot_sim.analysis.review import Review, review
from tarot_sim.analysis.score import Score, score
from tarot_sim.analysis.score_sheet import ScoreSheet, score_file
from tarot_sim.analysis.simulate import Summary, simulate, summarise
from tarot_sim.analysis.transcript import Game
from tarot_sim.analysis.worksheet import Worksheet, worksheet
from tarot_sim.cards import Cards
from tarot_sim.errors import TarotError
from tarot_sim.language import speaking
from tarot_sim.notation import read_hand
from tarot_sim.records import Record
from tarot_sim.rules import Rules, load_rules
from tarot_sim.version import __version__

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
