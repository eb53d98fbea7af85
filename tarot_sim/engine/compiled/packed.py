"""What the kernel is asked, and what it answers."""

from typing import Annotated

from tarot_sim.engine.compiled.conditions import PackedConditions
from tarot_sim.engine.compiled.control_variates import Controls, Slopes
from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.structs import Int32, Struct
from tarot_sim.kernel.hidden import ByPlace
from tarot_sim.kernel.referee import PackedRecord
from tarot_sim.players.seats import PackedLineup

# Whose point of view the outcomes take, when it is not a fixed seat's.
THE_TAKER = -1
EACH_IN_TURN = -2
THE_STRONGEST = -3  # by Chavey's count
FREE = -1  # as a first choice: leave it to the player
TO_THE_END = 200  # decisions
NO_PETIT, PETIT_SAVED, PETIT_LOST = range(3)


class PackedJob(Struct):
    """Draw the cards that a position hides, and play each option on from it."""

    record: PackedRecord
    seed: int
    subject: int
    imposing: bool  # the options' bids are imposed on the subject
    decisions: int  # stop after so many
    blind: bool  # draw nothing: enough for one decision of a seat whose hand is known
    has_function: bool  # stop at each decision of a Python function
    taker_only: bool  # do not play a deal that the subject does not take
    describing: bool  # fill in the outcome's columns about the hand and the chien
    explaining: bool  # and those about what became of the cards
    with_controls: bool

    candidates: int  # draws weighed for each deal
    bar: float  # a candidate less likely than this is raised to it, or rejected
    weight_unit: float  # the likelihood that counts as a weight of 1; 0 if all draws are as likely
    chain_length: int  # above 0, the deals come from chains that each give so many
    second_hand: Cards  # a hand to give the subject in place of the record's, on matching deals
    conditions: PackedConditions  # for EACH_IN_TURN, its seats count from the subject


class PackedOption(Struct):
    """A first choice for the subject as `act` takes it, or FREE; and who plays on."""

    choice: int
    cards: Cards
    call: int  # the card to call, should the subject take
    leads: Cards  # from then on, the subject leads one of these if it can
    holds_back: Cards  # and keeps these while it can
    raises_the_last: bool  # it is a garde, and the option before it the same with a prise
    slopes: Slopes  # of the score on the controls: what they explain is taken off the score
    lineup: PackedLineup


class Drawn(Struct):
    """A deal that a chain has drawn."""

    record: PackedRecord  # the job's, with nothing hidden
    held: ByPlace  # where the unseen cards are now


class Outcome(Struct):
    """One option on one deal. Seats count from 1 here, and 0 is nobody."""

    likelihood: float
    hand: Cards
    chien: Cards
    ecart: Cards
    won: Cards  # by the subject's side
    ruffed: Cards  # cards of the suit led that fell to the other side's trump
    weight: Int32
    redeals: Int32  # for a petit sec
    misses: Int32  # deals that were drawn, and failed a condition
    controls: Controls

    # The subject.
    seat: Int32
    takes: Int32
    score: Int32
    poignee: Int32  # held when play starts
    petit: Int32
    side: Int32
    wins_trick: Int32  # its side takes the one that was being played

    # The subject's hand as dealt, and the chien.
    bouts: Int32
    atouts: Int32
    rois: Int32
    lengths: Annotated[list[Int32], 4]
    chavey: Int32
    chavey_sans: Int32  # with voids and singletons
    chien_bouts: Int32
    chien_atouts: Int32
    chien_halves: Int32

    # The donne.
    taker: Int32
    partner: Int32
    contract: Int32
    called: Int32
    lead: Int32
    petit_holder: Int32  # when play starts
    petit_atouts: Int32  # that seat's then, the Petit among them
    petit_fate: Int32
    made: Int32
    halves: Int32
    bouts_won: Int32
    margin_halves: Int32
    petit_au_bout: Int32  # a Side
    sweep: Int32  # the same
    announced: Int32  # a chelem, by the attack
    attack_poignee: Int32  # the largest shown
    defence_poignee: Int32
    unit: Int32
    scores: Annotated[list[Int32], MOST_PLAYERS]
