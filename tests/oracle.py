"""The rules again, slowly and on card codes, sharing nothing with the kernel."""

from math import ceil

SUITS = ["pi", "co", "ca", "tr"]
RANKS = [*map(str, range(1, 11)), "V", "C", "D", "R"]
PACK = [rank + suit for suit in SUITS for rank in RANKS] + [*map(str, range(1, 22)), "Ex"]
BOUTS = {"1", "21", "Ex"}
TIMES = {"prise": 1, "garde": 2, "garde_sans": 4, "garde_contre": 6}
POIGNEES = {3: [13, 15, 18], 4: [10, 13, 15], 5: [8, 10, 13]}


def suit(card):
    return "trump" if card.isdigit() else None if card == "Ex" else card[-2:]


def height(card):
    return 100 + int(card) if card.isdigit() else -1 if card == "Ex" else RANKS.index(card[:-2])


def value(card):
    return 4.5 if card in BOUTS else {"R": 4.5, "D": 3.5, "C": 2.5, "V": 1.5}.get(card[0], 0.5)


def allowed(hand, trick):
    asked = [suit(card) for card in trick if card != "Ex"][:1]
    trumps = [card for card in hand if card.isdigit()]
    for duty in (
        [card for card in hand if [suit(card)] == asked and not card.isdigit()],
        [card for card in trumps if all(height(card) > height(other) for other in trick)],
        trumps,
    ):
        if asked and duty:
            return {*duty, *{"Ex"} & set(hand)}
    return set(hand)


class Donne:
    """Steps through a record's play."""

    def __init__(self, record):
        self.record, self.players = record, len(record["hands"])
        bidders = [seat for seat, bid in enumerate(record["bids"]) if bid != "pass"]
        self.taker, self.contract = bidders[-1], record["bids"][bidders[-1]]
        self.hands = [list(hand) for hand in record["hands"]]
        self.attack = {self.taker} | {
            s for s, hand in enumerate(self.hands) if record["called"] in hand
        }
        if record["ecart"]:
            self.hands[self.taker] = [
                c for c in self.hands[self.taker] + record["chien"] if c not in record["ecart"]
            ]
        self.seat = self.taker if record["chelem"] else 0
        self.trick, self.tricks = [], []  # a trick is [(seat, card), ...], then its winner

    def unbeaten(self, seat):
        return all((winner in self.attack) == (seat in self.attack) for _, winner in self.tricks)

    def legal(self):
        hand, called = self.hands[self.seat], self.record["called"]
        if (
            self.record["rules"] == "bfmania"
            and len(hand) == 2
            and "Ex" in hand
            and not self.unbeaten(self.seat)
        ):
            return {"Ex"}
        if called and not self.tricks and not self.trick:
            return {card for card in hand if card == called or suit(card) != suit(called)}
        return allowed(hand, [card for _, card in self.trick])

    def play(self, card):
        assert card in self.legal()
        self.hands[self.seat].remove(card)
        self.trick.append((self.seat, card))
        self.seat = (self.seat + 1) % self.players
        if len(self.trick) == self.players:
            asked = next(suit(c) for _, c in self.trick if c != "Ex")
            winner = max((height(c), s) for s, c in self.trick if suit(c) in (asked, "trump"))[1]
            if self.trick[0][1] == "Ex" and not self.hands[winner] and self.unbeaten(self.seat):
                winner = self.seat
            self.tricks.append((self.trick, winner))
            self.seat, self.trick = winner, []

    def pile(self):
        cards = list(
            self.record["chien"] if self.contract == "garde_sans" else self.record["ecart"]
        )
        change = 0
        for number, (trick, winner) in enumerate(self.tricks, 1):
            for seat, card in trick:
                side = winner in self.attack
                if card == "Ex" and number == len(self.tricks) and not self.unbeaten(seat):
                    side = seat not in self.attack
                elif card == "Ex":
                    change, side = (side - (seat in self.attack)) / 2, seat in self.attack
                cards += [card] * side
        return sum(map(value, cards)) + change, len(BOUTS & set(cards))

    def result(self):
        points, bouts = self.pile()
        gap, (last, winner) = points - [56, 51, 41, 36][bouts], self.tricks[-1]
        ending = last + self.tricks[-2][0] * ((winner, "Ex") in last)
        petit = any(card == "1" for _, card in ending) * (1 if winner in self.attack else -1)
        sizes = POIGNEES[self.players]
        shown = sum(20 + 10 * sizes.index(len(p["cards"])) for p in self.record["poignees"])
        unit = (1 if gap >= 0 else -1) * ((25 + ceil(abs(gap))) * TIMES[self.contract] + shown)
        unit += 10 * petit * TIMES[self.contract]
        if self.unbeaten(self.taker):
            unit += 400 if self.record["chelem"] else 200
        else:
            unit -= 200 * self.record["chelem"] + 200 * all(
                w not in self.attack for _, w in self.tricks
            )
        scores = [unit if seat in self.attack else -unit for seat in range(self.players)]
        scores[self.taker] -= sum(scores)
        return {
            "taker": self.taker + 1,
            "partner": next((seat + 1 for seat in self.attack - {self.taker}), None),
            "contract": self.contract,
            "points": points,
            "bouts": bouts,
            "made": gap >= 0,
            "petit_au_bout": [None, "attack", "defence"][petit],
            "scores": scores,
        }


def result(record):
    assert sorted(sum(record["hands"], record["chien"])) == sorted(PACK)
    if set(record["bids"]) == {"pass"}:
        return None
    donne = Donne(record)
    for card in record["cards"]:
        donne.play(card)
    return donne.result()


def decisions(record):
    """Each position as its seat saw it, with the choice that was made."""

    def position(seat, **seen):
        hands = [hand if s == seat else None for s, hand in enumerate(record["hands"])]
        return {"rules": record["rules"], "hands": hands, **seen}

    for seat, bid in enumerate(record["bids"]):
        yield position(seat, bids=record["bids"][:seat]), bid
    if not record["result"]:
        return
    donne, seen = Donne(record), {"bids": record["bids"]}
    if record["called"]:
        yield position(donne.taker, **seen), record["called"]
    seen |= {"called": record["called"], "chien": record["chien"] if record["ecart"] else None}
    if record["ecart"]:
        yield position(donne.taker, **seen), record["ecart"]
    started = set()
    for number, card in enumerate(record["cards"]):
        started.add(donne.seat + 1)
        ecart = [c for c in record["ecart"] if donne.seat == donne.taker or c.isdigit()]
        shown = [poignee for poignee in record["poignees"] if poignee["seat"] in started]
        so_far = {"chelem": record["chelem"], "poignees": shown, "cards": record["cards"][:number]}
        yield position(donne.seat, **seen, ecart=ecart, **so_far), card
        donne.play(card)
