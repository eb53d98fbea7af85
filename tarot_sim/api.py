"""The public names, which `tarot_sim` re-exports."""

from tarot_sim.analysis.batches.duplicate import bidding_match, match
from tarot_sim.analysis.batches.match import Match
from tarot_sim.analysis.batches.simulation import simulate, summarise
from tarot_sim.analysis.batches.summary import Summary
from tarot_sim.analysis.bidding.bid_search import evaluate_hand
from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.analysis.bidding.hand_files import evaluate_file
from tarot_sim.analysis.decisions.advice import Advice
from tarot_sim.analysis.decisions.advising import advise, choose
from tarot_sim.analysis.decisions.beliefs import Beliefs
from tarot_sim.analysis.decisions.ecart_advice import ecart
from tarot_sim.analysis.decisions.locating import whereabouts
from tarot_sim.analysis.decisions.questions import position_of
from tarot_sim.analysis.decisions.review import Review
from tarot_sim.analysis.decisions.reviewing import review
from tarot_sim.analysis.games.finished_game import Game, replay
from tarot_sim.analysis.games.partie import Partie
from tarot_sim.analysis.games.playing import play, replay_deal
from tarot_sim.analysis.games.rotation import deal
from tarot_sim.analysis.games.sitting import Sitting
from tarot_sim.analysis.lessons.setting import worksheet
from tarot_sim.analysis.lessons.worksheet import Worksheet
from tarot_sim.analysis.scoring.one_donne import score
from tarot_sim.analysis.scoring.score import Score
from tarot_sim.analysis.scoring.score_sheet import ScoreSheet
from tarot_sim.analysis.scoring.totals import score_file
from tarot_sim.base.errors import TarotError
from tarot_sim.base.language import speaking
from tarot_sim.base.version import __version__
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.position import Position
from tarot_sim.formats.notation import read_hand
from tarot_sim.formats.rule_files import load_rules
from tarot_sim.game.cards import Cards
from tarot_sim.game.records import Record
from tarot_sim.game.rules import Rules

__all__ = [
    "Advice",
    "Beliefs",
    "Cards",
    "Estimate",
    "Evaluation",
    "Game",
    "Match",
    "Partie",
    "Position",
    "Record",
    "Review",
    "Rules",
    "Score",
    "ScoreSheet",
    "Sitting",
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
    "whereabouts",
    "worksheet",
]
