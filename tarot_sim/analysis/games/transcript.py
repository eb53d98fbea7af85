"""A finished game, written out a trick a line. `notation.games` reads the same form."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tarot_sim.analysis.scoring.score import Score
from tarot_sim.base.errors import RecordError
from tarot_sim.base.language import _, number
from tarot_sim.engine.position import Position, judge, what_is_missing
from tarot_sim.formats.page import (
    Block,
    Displayed,
    Lines,
    as_text,
    bid_names,
    by_suit,
    card_name,
    card_names,
)
from tarot_sim.game.cards import CODE
from tarot_sim.game.records import Json, Record
from tarot_sim.jit.structs import from_words
from tarot_sim.kernel.table import OVER

if TYPE_CHECKING:
    import pandas as pd


def seats_in_play(position: Position) -> list[int]:
    """Who played each card that the referee accepted."""
    view = position.view
    seat_of = {
        card: seat for seat, cards in enumerate(view["played_by"]) for card in from_words(cards)
    }
    return [seat_of[card] for card in position.record.cards[: view["played"]]]


def heading(record: Record) -> Iterator[str]:
    """Everything before the first card."""
    rules = record.rules.to_json()
    fields = [(_("Game"), str(record.extra["id"]))] if "id" in record.extra else []
    fields.append((_("Rules"), rules if isinstance(rules, str) else json.dumps(rules)))
    fields += [
        (_("Seat {seat}", seat=s + 1), by_suit(hand) if hand else "?")
        for s, hand in enumerate(record.hands)
    ]
    fields += [
        (_("Chien"), card_names(record.chien)),
        (_("Barred"), "" if record.barred is None else str(record.barred + 1)),
        (_("Imposed"), _("yes") * record.imposed),
        (_("Bids"), bid_names(record.bids) if record.bids else ""),
        (_("Call"), card_name(record.called) if record.called else ""),
        (_("Écart"), card_names(record.ecart)),
        (_("Chelem"), _("announced") * bool(record.chelem)),
    ]
    fields += [
        (f"Poignée {s + 1}", card_names(cards)) for s, cards in (record.poignees or {}).items()
    ]
    return (
        _("{name}: {value}", name=name, value=" ".join(value.splitlines()))
        for name, value in fields
        if value
    )


def tricks(position: Position) -> Iterator[str]:
    """The tricks that the referee accepted, the last perhaps unfinished."""
    record, seats = position.record, seats_in_play(position)
    players, leaders = record.players, [*seats[:: record.players], int(position.view["leader"])]
    for trick, start in enumerate(range(0, len(seats), players)):
        cards = record.cards[start : min(start + players, len(seats))]
        line = f"{trick + 1:2}. " + "".join(f"{card_name(card):5}" for card in cards)
        if len(cards) == players:
            line += "# " + _(
                "seat {leader} leads, seat {winner} wins",
                leader=leaders[trick] + 1,
                winner=leaders[trick + 1] + 1,
            )
        yield line


def up_to_fault(position: Position) -> str:
    """The play so far, ending with an arrow at the card that the referee refused."""
    played, players = int(position.view["played"]), position.record.players
    lines = [*tricks(position), *[f"{played // players + 1:2}. "] * (played % players == 0)]
    return "\n".join(lines) + f"{card_name(position.record.cards[played])} <--"


@dataclass(frozen=True, repr=False)
class Game(Displayed):
    """A record that the referee has followed to its end."""

    position: Position

    @classmethod
    def of(cls, record: Record) -> "Game":
        position = judge(record)
        if position.phase != OVER:
            raise RecordError(
                _("The game is not over: {missing}.", missing=what_is_missing(position))
            )
        if record.taker is not None and not all(record.hands):
            raise RecordError(_("Every hand is needed here, and some are missing."))
        return cls(position)

    @property
    def record(self) -> Record:
        return self.position.record

    @property
    def result(self) -> Json | None:
        return self.position.result()

    @property
    def contradicts_its_record(self) -> bool:
        """Whether the record came with a result, and a different one."""
        claimed, result = self.record.extra.get("result"), self.result or {}
        return isinstance(claimed, dict) and any(result.get(k, v) != v for k, v in claimed.items())

    def to_json(self) -> Json:
        return self.record.to_json() | {"result": self.result}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each card played: trick, seat and card."""
        import pandas as pd

        plays = enumerate(zip(seats_in_play(self.position), self.record.cards, strict=True))
        rows = [(n // self.record.players + 1, seat + 1, CODE[card]) for n, (seat, card) in plays]
        return pd.DataFrame(rows, columns=["trick", "seat", "card"])

    def page(self) -> Iterator[Block]:
        notes = [_("Everyone passed.")]
        if result := self.result:
            score = Score.of_result(
                self.position.ruling["result"], self.record.rules, self.record.players
            )
            scores = " ".join(number(points, sign=True) for points in result["scores"])
            notes = [score.verdict(), *as_text(score.lines()).splitlines()]
            if result["partner"]:
                notes.append(_("Seat {seat} is the partner.", seat=result["partner"]))
            notes.append(_("Scores by seat: {scores}", scores=scores))
        yield Lines(
            "\n".join(
                [*heading(self.record), *tricks(self.position), *(f"# {note}" for note in notes)]
            )
        )
