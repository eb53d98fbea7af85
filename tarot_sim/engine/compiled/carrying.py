"""Carries a chain on from where an earlier search left it, which spares it most of a burn-in."""

from tarot_sim.engine.compiled.packed import Drawn, PackedJob
from tarot_sim.engine.compiled.play_likelihood import Sample
from tarot_sim.jit.cardset import lowest, only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import copy
from tarot_sim.kernel.hidden import PLACES, ByPlace, find_hidden
from tarot_sim.kernel.referee import follow


@compiled
def go_on_from(earlier: Drawn, job: PackedJob, sample: Sample) -> None:
    """Turn a possible deal into one drawn for the same seat, or as near as the play allows."""
    if earlier.record.played != job.record.played:
        _move_toward(earlier.held, sample)
        return
    copy(sample.record, earlier.record)  # with its reading of any forgotten cards
    follow(sample.record, job.record.deal, job.record.ecart, sample.position)
    find_hidden(sample.position, sample.hidden)
    for place in range(PLACES):
        sample.held[place] = earlier.held[place]


@compiled
def _move_toward(wanted: ByPlace, sample: Sample) -> None:
    """Put each card back where it was, in exchange for one that was not there."""
    held = sample.held
    allowed = sample.hidden.allowed
    for home in range(PLACES):
        for place in range(PLACES):
            for card in held[place] & wanted[home] & allowed[home]:
                strangers = (held[home] - wanted[home]) & allowed[place]
                if strangers and place != home:
                    given = only(lowest(strangers))
                    held[home] = held[home] - given | only(card)
                    held[place] = held[place] - only(card) | given
