"""What every search starts from: a position as its seat sees it, and a job that draws the rest."""

from dataclasses import dataclass

from tarot_sim.analysis.decisions.ranking import Playouts
from tarot_sim.engine import effort
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.own_choices import own_choice
from tarot_sim.engine.position import Position
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.sampling import weighed
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Move
from tarot_sim.game.contracts import BID, CARD, HAND_SIZE
from tarot_sim.kernel.scoring import taker_share


@dataclass(frozen=True)
class Search:
    """One decision to be searched."""

    seen: Position
    settings: Settings
    engine: Engine
    job: Job

    @classmethod
    def of(cls, seen: Position, settings: Settings, engine: Engine) -> "Search":
        """`seen` holds only what the seat to act can see."""
        record = seen.record
        seat = seen.view.seat
        imposing = record.imposed and seen.phase == BID
        job = Job(record, [Option(settings.lineup(seat))], settings.seed, seat, imposing=imposing)
        is_usual_card = seen.phase == CARD and not record.chelem
        most = effort.MOST_CANDIDATES_FOR_A_CARD if is_usual_card else effort.MOST_CANDIDATES
        return cls(seen, settings, engine, weighed(job, most))

    def play(self, moves: list[Move], deals: range) -> Playouts:
        """Each move, on the same draws."""
        return Playouts.of(self.job, moves, deals, self.engine)

    def own_choice(self) -> Move:
        """What the advised seat's level would do without a search."""
        return own_choice(self.seen, self.job.lineup, self.settings.seed)

    def deals_for(self, options: int, playouts: int) -> int:
        """How many deals so many whole playouts pay for. Late in the play, each costs less."""
        record = self.seen.record
        left = 1 - len(record.cards) / (record.players * HAND_SIZE[record.players])
        cost = options * left + self.job.candidates * effort.CANDIDATE_COST
        fewest = max(effort.FEWEST_DEALS * playouts // effort.CARD_PLAYOUTS, 2)
        return max(min(round(playouts / cost), effort.MOST_DEFAULT_DEALS), fewest)

    @property
    def stake(self) -> int:
        """About how many units the seat wins or loses."""
        players = self.seen.record.players
        may_take = self.seen.phase == BID or self.seen.seat == self.seen.taker
        return taker_share(players, has_partner=players == 5) if may_take else 1
