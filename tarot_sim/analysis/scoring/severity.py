"""How bad a choice is, by the points that it loses."""

from enum import StrEnum, auto

from tarot_sim.base.language import N_, _
from tarot_sim.engine import effort
from tarot_sim.engine.estimates import Estimate


class Severity(StrEnum):
    """From the least to the worst."""

    DOUBTFUL = auto()
    ERROR = auto()
    BLUNDER = auto()

    def __repr__(self) -> str:
        return repr(self.value)


NAMES = {
    Severity.DOUBTFUL: N_("Doubtful"),
    Severity.ERROR: N_("Error"),
    Severity.BLUNDER: N_("Blunder"),
}


def severity_of(loss: Estimate, stake: int) -> Severity | None:
    """None unless the loss is sure, and large enough to matter. `stake` is a `Position`'s."""
    reached = [
        severity
        for severity, least in zip(Severity, effort.SEVERITIES, strict=True)
        if loss.value >= least * stake
    ]
    return reached[-1] if reached and loss.low > effort.SURE_LOSS * stake else None


def severity_name(severity: Severity) -> str:
    """As people read it."""
    return _(NAMES[severity])


def verdict_on_a_loss(played: str, best: str, loss: Estimate, severity: Severity | None) -> str:
    """A tutor's word on a choice."""
    names = {"played": played, "best": best, "loss": loss.as_number(sign=False)}
    if severity:
        kind = severity_name(severity)
        return _("{kind}: {played} loses {loss} points on {best}.", kind=kind, **names)
    if loss.low > 0:
        return _("Sound: {played} loses only {loss} points on {best}.", **names)
    return _("Good: nothing is known to be better than {played}.", **names)
