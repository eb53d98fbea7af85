"""One error class for each kind of mistake. Messages name the cause and quote the input."""

from tarot_sim.base.language import _


class TarotError(ValueError):
    """Bad input. The command line prints the message and exits with 2."""


class HandError(TarotError):
    """Text that is not a hand, or that could be two different hands."""


class RulesError(TarotError):
    """An unknown rule set, or a broken rule file."""


class RecordError(TarotError):
    """A game record or position that cannot be read."""


class LineError(RecordError):
    """A fault in one line of a game in plain text, counted from the game's first."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(_("Line {line}: {error}", line=line, error=cause))
        self.line, self.cause = line, cause


def at_line(error: TarotError, line: int) -> LineError:
    """An error in an entry that starts at this line of its file."""
    if isinstance(error, LineError):
        return LineError(line + error.line - 1, error.cause)
    return LineError(line, error)


class IllegalError(TarotError):
    """A bid, card or position that the rules do not allow."""


class OptionError(TarotError):
    """A value out of range, or options that contradict each other."""


class FileError(TarotError):
    """A file that cannot be read or written."""


class BackendError(TarotError):
    """A GPU or cluster that cannot run the kernel."""
