"""One error class for each kind of mistake. Messages name the cause and quote the input."""

from copy import copy
from typing import Self

from tarot_sim.base.language import _


class TarotError(ValueError):
    """Bad input. The command line prints the message and exits with 2.

    `card` is the code of the card at fault, `seat` the seat from 1, and `line` the line of a file
    or text. Each is None where it does not apply. `cause` is the message without the line.
    """

    def __init__(
        self,
        cause: str,
        *,
        card: str | None = None,
        seat: int | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(_placed(cause, line))
        self.cause = cause
        self.card = card
        self.seat = seat
        self.line = line

    def at_line(self, start: int) -> Self:
        """The same error, in an entry that starts at this line of its file."""
        placed = copy(self)
        placed.line = start if self.line is None else start + self.line - 1
        placed.args = (_placed(self.cause, placed.line),)
        return placed


def _placed(cause: str, line: int | None) -> str:
    return cause if line is None else _("Line {line}: {error}", line=line, error=cause)


class HandError(TarotError):
    """Text that is not a hand, or that could be two different hands."""


class RulesError(TarotError):
    """An unknown rule set, or a broken file of rules or of a count."""


class RecordError(TarotError):
    """A game record or position that cannot be read."""


class IllegalError(TarotError):
    """A bid, card or position that the rules do not allow."""


class OptionError(TarotError):
    """A value out of range, or options that contradict each other."""


class FileError(TarotError):
    """A file that cannot be read or written."""


class BackendError(TarotError):
    """A GPU or cluster that cannot run the kernel."""
