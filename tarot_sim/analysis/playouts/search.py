"""What every search starts from: a position as its seat sees it, and a job that draws the rest."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import by_rejection, check_can_search, checked
from tarot_sim.engine.draws.by_play import cost_of_a_deal, in_chains, share_played
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.own_choices import own_choice
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Choice, Move, read_move
from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import BID, DISCARD
from tarot_sim.game.records import miscounted
from tarot_sim.jit.structs import Records
from tarot_sim.position.faults import ChienMissingError
from tarot_sim.position.position import Position


@dataclass(frozen=True)
class Search:
    """One decision to be searched."""

    seen: Position
    settings: Settings
    engine: Engine
    job: Job

    @classmethod
    def of(
        cls, seen: Position, settings: Settings, engine: Engine, seat: int | None = None
    ) -> "Search":
        """Set up the search. `seen` holds only what one seat sees: by default, the one to act."""
        seat = seen.view.seat if seat is None else seat
        job = Job(
            seen.record,
            [Option(settings.lineup(seat))],
            settings.seed,
            seat,
            imposing=seen.record.imposed and seen.phase == BID,
            describing=seen.phase == BID,
            explaining=seen.phase != BID,
            given=settings.given,
            point_value=seen.point_value,
        )
        check_can_search(checked(job))
        return cls(seen, settings, engine, job if seen.phase > DISCARD else by_rejection(job))

    @property
    def reads_the_play(self) -> bool:
        """Whether the draws must fit the play. Up to the écart, there are only bids to read."""
        return self.seen.phase > DISCARD

    def going_on_from(self, chain_ends: Records) -> "Search":
        """The search of a card, with the chains of the same seat's last search carried on."""
        return replace(self, job=replace(self.job, chain_ends=chain_ends))

    def play(self, moves: Sequence[Move], deals: range) -> Playouts:
        """Play each move out on the same draws."""
        return self.play_options(self.job.trying(moves).options, deals)

    def play_options(self, options: Sequence[Option], deals: range) -> Playouts:
        """Play each option, a move that may come with a plan, out on the same draws."""
        job = replace(self.job, options=options)
        if self.reads_the_play:
            job = in_chains(job, len(deals))
        return Playouts.of(job, deals, self.engine)

    def own_move(self, choice: Choice | Iterable[str] | None) -> Move | None:
        """A user's choice as the engine holds it. Raises IllegalError if it is not allowed."""
        if choice is None:
            return None
        seen = self.seen
        move = read_move(seen.phase, choice)
        with suppress(ChienMissingError):  # a legal bid or call may turn a chien that is not known
            seen.after(move)
        due = seen.view.discards_left
        if isinstance(move, Cards) and seen.phase == DISCARD and len(move) != due:
            raise OptionError(miscounted(_("The écart"), move, due))
        return move

    def own_choice(self) -> Move:
        """What the advised seat's level would do without a search."""
        return own_choice(self.seen, self.job.lineup, self.settings.seed)

    def deals_for(self, options: int, playouts: float) -> int:
        """How many deals so many whole playouts pay for, with the drawing of them."""
        record = self.seen.record
        drawing = self.job.tries * effort.CANDIDATE_COST
        if self.reads_the_play:
            drawing = cost_of_a_deal(record, options)
        cost = options * (1 - share_played(record)) + drawing
        return max(min(round(playouts / cost), effort.MOST_DEFAULT_DEALS), effort.FEWEST_DEALS)


def in_the_open(
    known: Position, lineup: Lineup, seed: int, moves: Sequence[Move], deals: int, engine: Engine
) -> Playouts:
    """Play each move out on the cards as they lie, with players who vary among close choices."""
    varied = replace(lineup, temperature=(effort.TEMPERATURE,) * known.record.players)
    job = Job(known.record, [Option(varied)], seed, known.view.seat, point_value=known.point_value)
    check_can_search(job)
    return Playouts.of(job.trying(moves), range(deals), engine)
