"""Game records and positions as values, and their JSON form. The referee judges their legality."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tarot_sim.base.errors import RecordError
from tarot_sim.base.language import N_, _
from tarot_sim.base.text import quote
from tarot_sim.formats.notation import read_bid, read_card, read_cards
from tarot_sim.game.cards import CARD, CODE, NOTHING, PACK, PACK_SIZE, TRUMPS, Cards
from tarot_sim.game.contracts import BIDS, GARDE, HAND_SIZE, PASS, chien_size
from tarot_sim.game.rules import Rules, load_rules, named_rules

Json = dict[str, Any]


@dataclass(frozen=True)
class Record:
    """A game, whole or in part. Seats count from 0, and cards that cannot be seen are NOTHING."""

    hands: tuple[Cards, ...]
    rules: Rules = field(default_factory=Rules)
    chien: Cards = NOTHING
    bids: tuple[int, ...] = ()
    called: int | None = None
    ecart: Cards = NOTHING
    chelem: bool | None = None  # None leaves it to the players, and so for the poignées
    poignees: Mapping[int, Cards] | None = None
    cards: tuple[int, ...] = ()
    imposed: bool = False
    barred: int | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)  # keys that we only pass through

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def taker(self) -> int | None:
        return max((seat for seat, bid in enumerate(self.bids) if bid != PASS), default=None)

    def seen_by(self, seat: int, chien_shown: bool) -> "Record":
        """Without the cards that this seat cannot see."""
        return replace(
            self,
            hands=tuple(hand if s == seat else NOTHING for s, hand in enumerate(self.hands)),
            chien=self.chien if chien_shown and max(self.bids) <= GARDE else NOTHING,
            ecart=self.ecart if seat == self.taker else self.ecart & TRUMPS,
        )

    def to_json(self) -> Json:
        data: Json = {
            **self.extra,
            "players": self.players,
            "rules": self.rules.to_json(),
            "hands": [hand.codes() or None for hand in self.hands],
            "chien": self.chien.codes(),
            "bids": [BIDS[bid] for bid in self.bids],
            "called": CODE[self.called] if self.called else None,
            "ecart": self.ecart.codes(),
        }
        if self.chelem is not None:
            data["chelem"] = self.chelem
        if self.poignees is not None:
            shown = self.poignees.items()
            data["poignees"] = [{"seat": s + 1, "cards": cards.codes()} for s, cards in shown]
        data["cards"] = [CODE[card] for card in self.cards]
        if self.imposed:
            data["imposed"] = True
        if self.barred is not None:
            data["barred"] = self.barred + 1
        return data

    @classmethod
    def from_json(cls, data: str | Mapping[str, Any], rules: Rules | None = None) -> "Record":
        """Read one object. `rules` applies if it names none."""
        keys = load_object(data) if isinstance(data, str) else dict(data)
        if not isinstance(keys.get("hands"), list):
            raise RecordError(_('A record needs "hands": a list with one hand for each seat.'))
        hands = tuple(_set(hand, "hands") for hand in keys.pop("hands"))
        players = len(hands)
        if (claimed := keys.pop("players", players)) != players or players not in HAND_SIZE:
            message = N_(
                "The record has {hands} hands for {players} players; a table has 3, 4 or 5."
            )
            raise RecordError(_(message, hands=players, players=quote(claimed)))
        if (named := keys.pop("rules", None)) is not None:  # never a path: a record opens no file
            rules = load_rules(named) if isinstance(named, dict) else named_rules(named)
        called, barred = keys.pop("called", None), keys.pop("barred", None)
        return cls(
            hands=hands,
            rules=rules or Rules(),
            chien=_set(keys.pop("chien", None), "chien"),
            bids=tuple(read_bid(str(bid)) for bid in _list(keys.pop("bids", None), "bids")),
            called=None if called is None else read_card(str(called)),
            ecart=_set(keys.pop("ecart", None), "ecart"),
            chelem=_flag(keys.pop("chelem", None), "chelem"),
            poignees=_poignees(keys.pop("poignees", None), players),
            cards=tuple(_cards(keys.pop("cards", None), "cards")),
            imposed=bool(_flag(keys.pop("imposed", None), "imposed")),
            barred=None if barred is None else _seat(barred, players),
            extra=keys,
        ).checked()

    def checked(self) -> "Record":
        """Refuse what is not one pack in hands of the right size, and work out a missing chien."""
        size, dealt = HAND_SIZE[self.players], NOTHING
        for seat, cards in enumerate((*self.hands, self.chien)):
            due = size if seat < self.players else chien_size(self.players)
            if cards and len(cards) != due:
                holder = _("Seat {seat}", seat=seat + 1) if due == size else _("The chien")
                message = N_("{holder} has {count} cards, not {due}: {cards}")
                raise RecordError(_(message, holder=holder, count=len(cards), due=due, cards=cards))
            if dealt & cards:
                raise RecordError(_("Dealt twice: {cards}", cards=dealt & cards))
            dealt |= cards
        if len(self.bids) > self.players:
            message = N_("There are {count} bids for {players} players.")
            raise RecordError(_(message, count=len(self.bids), players=self.players))
        if len(self.cards) > size * self.players:
            message = N_("{count} cards are played, but the hands hold {due}.")
            raise RecordError(_(message, count=len(self.cards), due=size * self.players))
        if self.called and self.players != 5:
            raise RecordError(
                _("A card is called only at 5 players: {card}", card=CODE[self.called])
            )
        return replace(self, chien=PACK - dealt) if all(self.hands) and not self.chien else self


def load_object(line: str) -> Json:
    try:
        data = json.loads(line, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise RecordError(
            _("Not valid JSON ({why}): {text}", why=error, text=quote(line))
        ) from None
    if not isinstance(data, dict):
        raise RecordError(_("A record is a JSON object, not {text}.", text=quote(line)))
    return data


def _number(text: str) -> float:
    """Data frames write a seat as `2.0`."""
    return int(value) if (value := float(text)).is_integer() else value


def _list(value: object, key: str) -> list[Any]:
    if value is None:
        return []
    if not isinstance(value, list | tuple) or len(value) > PACK_SIZE:
        raise RecordError(_("{key} should be a list, not {value}.", key=key, value=quote(value)))
    return list(value)


def _cards(value: object, key: str) -> Iterable[int]:
    if isinstance(value, str):
        return read_cards(value)
    return [CARD.get(code) or read_card(code) for code in map(str, _list(value, key))]


def _set(value: object, key: str) -> Cards:
    listed = list(_cards(value, key))
    cards = Cards.of(listed)
    if len(cards) != len(listed):
        twice = next(card for card in listed if listed.count(card) > 1)
        raise RecordError(_("{card} is listed twice in {key}.", card=CODE[twice], key=key))
    return cards


def _flag(value: object, key: str) -> bool | None:
    if value is not None and not isinstance(value, bool):
        raise RecordError(_("{rule} is true or false, not {value}.", rule=key, value=quote(value)))
    return value


def _seat(value: object, players: int) -> int:
    if not isinstance(value, int) or not 1 <= value <= players:
        message = N_("There is no seat {seat} at a table of {players}.")
        raise RecordError(
            _(message, seat=value if isinstance(value, int) else quote(value), players=players)
        )
    return value - 1


def _poignees(value: object, players: int) -> dict[int, Cards] | None:
    if value is None:
        return None
    shown: dict[int, Cards] = {}
    for poignee in _list(value, "poignees"):
        if not isinstance(poignee, dict) or not poignee.get("cards"):
            raise RecordError(
                _('A poignée has a "seat" and "cards", not {value}.', value=quote(poignee))
            )
        seat = _seat(poignee.get("seat"), players)
        if seat in shown:
            raise RecordError(_("Seat {seat} shows two poignées.", seat=seat + 1))
        shown[seat] = _set(poignee["cards"], "poignees")
    return shown
