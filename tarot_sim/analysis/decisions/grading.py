"""Grades one choice against the advice, looking deeper before it blames."""

from dataclasses import replace

from tarot_sim.analysis.decisions.advice import Advice
from tarot_sim.analysis.decisions.grade import Grade
from tarot_sim.analysis.decisions.reasons import reasons_for
from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.analysis.scoring.severity import severity_of
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.jobs import Option
from tarot_sim.engine.sampling import fresh
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import THE_EXCUSE, THE_PETIT, TRUMP, Cards
from tarot_sim.game.contracts import CARD
from tarot_sim.kernel.pack import SUIT

# Batches of fresh deals.
SECOND_OPINION = 3
PLANNING = 4


def grade_move(search: Search, advice: Advice, played: Move) -> Grade:
    """`played` is one of the advice's options."""
    seen = search.seen
    before = len(seen.record.cards)
    trick = before // seen.record.players + 1 if seen.phase == CARD else None
    best = advice.options[0].choice
    own = next(option for option in advice.options if option.choice == played)
    loss = Estimate.exact(0.0) if played == best else own.gap * -1
    grade = Grade(
        advice.seat, seen.phase, before, trick, played, best, own.score, loss, advice.deals
    )
    if not severity_of(loss, seen.stake):
        return grade
    # The search's own deals favour what it chose, so a loss is measured again on others.
    options = [
        _with_its_best_plan(search, played, best, advice.deals),
        Option(search.job.lineup, best),
    ]
    again = search.play_options(options, fresh(advice.deals, SECOND_OPINION))
    loss = again.gain(1, over=0)
    severity = severity_of(loss, seen.stake)
    reasons = reasons_for(seen, again, 1, 0) if severity else ()
    return replace(grade, expected=again.score(0), loss=loss, severity=severity, reasons=reasons)


def _with_its_best_plan(search: Search, played: Move, best: Move, deals: int) -> Option:
    """A card may be right only if its player keeps leading one suit, or keeps a card back.

    The level that plays on would drop that plan, and the card would be blamed for it.
    """
    plain = Option(search.job.lineup, played)
    if search.seen.phase != CARD:
        return plain
    assert isinstance(played, int)
    assert isinstance(best, int)
    left = search.seen.view.hand - Cards.of([played])
    suits = [SUIT[suit] for suit in range(TRUMP + 1) if left & SUIT[suit]]
    spared = dict.fromkeys([Cards.of([best]), left & THE_PETIT, left & THE_EXCUSE])
    options = [plain, *(replace(plain, leads=suit) for suit in suits)]
    options += [replace(plain, holds_back=card) for card in spared if card]
    tried = search.play_options(options, fresh(max(deals // 2, 2), PLANNING))
    return options[tried.best_first()[0]]
