"""Takes records to the referee, and says in words what it finds."""

from dataclasses import dataclass, replace
from typing import Any

from tarot_sim.base.errors import IllegalError
from tarot_sim.base.language import N_, _
from tarot_sim.game.cards import CODE, TRUMPS, Cards
from tarot_sim.game.contracts import BIDS, GARDE, PASS, POIGNEE_SIZES, chien_size
from tarot_sim.game.records import Json, Record
from tarot_sim.jit.structs import Records, from_words, new, to_words
from tarot_sim.kernel import referee
from tarot_sim.kernel.house import house_for
from tarot_sim.kernel.scoring import taker_share
from tarot_sim.kernel.table import BID, CALL, CHELEM, ECART, NOBODY, OVER

SIDES = (None, "attack", "defence")


def write_script(record: Record, script: Records) -> None:
    script["house"] = house_for(record.rules, record.players)
    script["deal"]["hands"][0, : record.players] = [to_words(hand) for hand in record.hands]
    script["deal"]["chien"] = to_words(record.chien)
    script["barred"] = NOBODY if record.barred is None else record.barred
    script["imposed"], script["called"] = record.imposed, record.called or 0
    script["spoken"], script["played"] = len(record.bids), len(record.cards)
    script["bids"][0, : len(record.bids)] = record.bids
    script["cards"][0, : len(record.cards)] = record.cards
    script["ecart"] = to_words(record.ecart)
    script["chelem_settled"], script["chelem"] = record.chelem is not None, bool(record.chelem)
    script["poignees_settled"] = record.poignees is not None
    for seat, cards in (record.poignees or {}).items():
        script["poignees"][0, seat] = to_words(cards)


def read_table(table: Any, start: Record) -> Record:
    """The record of a table that was played on from `start`."""
    view, players = table["seen"], start.players
    shown = map(from_words, view["poignees"][:players])
    return replace(
        start,
        hands=tuple(map(from_words, table["deal"]["hands"][:players])),
        chien=from_words(table["deal"]["chien"]),
        bids=tuple(view["bids"][: view["spoken"]].tolist()),
        called=int(view["called"]) or None,
        ecart=from_words(table["ecart"]),
        chelem=bool(view["chelem"]),
        poignees={seat: cards for seat, cards in enumerate(shown) if cards},
        cards=tuple(view["cards"][: view["played"]].tolist()),
        imposed=bool(view["imposed"]),
    )


@dataclass(frozen=True)
class Position:
    """A legal record, and where it has got to."""

    record: Record
    script: Records
    ruling: Any

    @property
    def view(self) -> Any:
        return self.ruling["table"]["seen"]

    @property
    def phase(self) -> int:
        return int(self.view["phase"])

    @property
    def seat(self) -> int:
        return int(self.view["seat"])

    @property
    def legal(self) -> Cards:
        """The cards that can be called, discarded or played."""
        return from_words(self.view["legal"])

    @property
    def stake(self) -> int:
        """About how many units the seat to act wins or loses."""
        takes = self.phase == BID or self.seat == self.record.taker
        return (
            taker_share(self.record.players, has_partner=self.record.players == 5) if takes else 1
        )

    def result(self) -> Json | None:
        """Of a finished game, as records give it."""
        result = self.ruling["result"]
        if result["taker"] == NOBODY:
            return None
        return {
            "taker": int(result["taker"]) + 1,
            "partner": int(result["partner"]) + 1 or None,
            "contract": BIDS[result["contract"]],
            "points": int(result["halves"]) / 2,
            "bouts": int(result["bouts"]),
            "made": bool(result["made"]),
            "petit_au_bout": SIDES[result["petit_au_bout"]],
            "scores": result["scores"][: self.record.players].tolist(),
        }


class IllegalCard(IllegalError):
    """Carries the position at the card, to show the play up to it."""

    def __init__(self, message: str, position: Position) -> None:
        super().__init__(message)
        self.position = position


def _rule_on(record: Record) -> Position:
    script, ruling = new(referee.Script), new(referee.Ruling)
    write_script(record, script)
    referee.judge(script, ruling)
    return Position(record, script, ruling[0])


def judge(record: Record) -> Position:
    """Raises IllegalError at the first act that the rules forbid."""
    position = _rule_on(record)
    fault, phase = position.ruling["fault"], position.phase
    chien_shown = phase > CALL and record.bids and PASS < max(record.bids) <= GARDE
    if chien_shown and not record.chien and fault not in (referee.BAD_BID, referee.PETIT_SEC):
        raise IllegalError(_("The chien is missing: everyone sees it at a prise or a garde."))
    if fault == referee.BAD_CARD:
        raise IllegalCard(_explain_card(position), position)
    if fault:
        raise IllegalError(_explain(position))
    later = (record.called, record.ecart, record.cards or record.poignees)
    if phase == OVER and record.taker is None and (any(later) or record.chelem):
        raise IllegalError(_("Everyone passed, so nothing is called, discarded or played."))
    if phase < CHELEM and any(later[phase:]):
        raise IllegalError(
            _("The record goes on, but {missing}.", missing=what_is_missing(position))
        )
    return position


def open_bids(record: Record) -> list[int]:
    """What the next seat to speak may say."""
    bits = int(judge(record).ruling["open_bids"])
    return [bid for bid in range(len(BIDS)) if bits >> bid & 1]


def what_is_missing(position: Position) -> str:
    seat = position.seat + 1
    if position.phase == BID:
        return _("seat {seat} has not bid", seat=seat)
    if position.phase == CALL:
        return _("seat {seat} has not called a card", seat=seat)
    if position.phase == ECART:
        return _("seat {seat} has not made the écart", seat=seat)
    return _("it stops after {count} cards", count=len(position.record.cards))


def _explain(position: Position) -> str:
    record, seat = position.record, position.seat
    match position.ruling["fault"]:
        case referee.PETIT_SEC:
            return _("Seat {seat} has the petit sec, so the deal is void.", seat=seat + 1)
        case referee.BAD_BID:
            return _explain_bid(record, seat, record.bids[seat])
        case referee.BAD_CALL:
            message = N_("Cannot call {card}: one calls a Roi; with all four, a Dame; and so on.")
            return _(message, card=CODE[record.called or 0])
        case referee.BAD_ECART:
            return _explain_ecart(position)
        case referee.BAD_POIGNEE:
            return _(
                "Seat {seat} cannot show {cards}: a poignée is exactly {sizes} of one's own atouts,"
                " with the Excuse only if no trump stays hidden.",
                seat=seat + 1,
                cards=(record.poignees or {})[seat],
                sizes="/".join(map(str, POIGNEE_SIZES[record.players])),
            )
    return _explain_impossible(record)


def _explain_bid(record: Record, seat: int, bid: int) -> str:
    earlier = max(record.bids[:seat], default=PASS)
    if earlier >= bid:
        why = _("it does not raise {bid}", bid=BIDS[earlier])
    elif seat == record.barred:
        why = _("that dealer is barred after a misdeal")
    else:
        why = _("these rules have no prise")
    return _("Seat {seat} cannot bid {bid}: {why}.", seat=seat + 1, bid=BIDS[bid], why=why)


def _explain_ecart(position: Position) -> str:
    record, due = position.record, chien_size(position.record.players)
    hand = record.hands[position.seat]
    wrong = record.ecart - from_words(position.ruling["table"]["ecart"])
    if max(record.bids) > GARDE:
        return _("There is no écart at {contract}.", contract=BIDS[max(record.bids)])
    if not hand:
        message = N_("Only trumps are shown from a hidden écart, and never a bout: {cards}")
        return _(message, cards=wrong)
    if len(record.ecart) != due:
        holder, message = _("The écart"), N_("{holder} has {count} cards, not {due}: {cards}")
        return _(message, holder=holder, count=len(record.ecart), due=due, cards=record.ecart)
    card = next(iter(wrong))
    if card not in hand | record.chien:
        why = _("it is in neither the hand nor the chien")
    else:
        why = _("never a Roi or a bout, and a trump only when nothing else is left")
    return _("Cannot discard {card}: {why}.", card=CODE[card], why=why)


def _explain_card(position: Position) -> str:
    record, seat, played = position.record, position.seat, int(position.view["played"])
    card, held = record.cards[played], from_words(position.ruling["table"]["hands"][seat])
    if card in record.cards[:played]:
        why = _("it has been played already")
    elif not record.hands[seat] and not any(card in hand for hand in record.hands):
        why = _("what has been seen rules it out")
    elif card not in held:
        why = _("it is not in that hand")
    else:
        why = _("the legal cards are {cards}", cards=position.legal)
    return _(
        "Trick {trick}: seat {seat} cannot play {card}: {why}.",
        trick=played // record.players + 1,
        seat=seat + 1,
        card=CODE[card],
        why=why,
    )


def _explain_impossible(record: Record) -> str:
    for played in range(len(record.cards) + 1):
        if _rule_on(replace(record, cards=record.cards[:played])).ruling["fault"]:
            break
    if played:
        return _(
            "Trick {trick}: after {card}, the hidden cards cannot be shared out among the hands.",
            trick=(played - 1) // record.players + 1,
            card=CODE[record.cards[played - 1]],
        )
    shown = record.ecart & TRUMPS | Cards.of([record.called] if record.called else [])
    for cards in (record.poignees or {}).values():
        shown |= cards
    return _("No deal fits both the cards given and those shown or called: {cards}", cards=shown)
