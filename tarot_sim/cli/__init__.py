"""The `tarot-sim` command: thin commands over the Python API, which they import only when run."""

import gc
import gettext
import os
import signal
import sys
from collections.abc import Sequence

import click

from tarot_sim.base import language
from tarot_sim.base.errors import TarotError
from tarot_sim.base.language import N_, _
from tarot_sim.base.text import fold
from tarot_sim.base.version import PLAYERS_VERSION, __version__
from tarot_sim.cli import (
    batch_commands,
    deal_command,
    game_commands,
    score_command,
    seat_commands,
    solve_command,
    terminal,
    web_command,
)
from tarot_sim.cli.options import Command, Commands, language_option

INTERRUPTED = 130
STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # each where the system has it
COMMANDS = [
    web_command.serve,
    web_command.site,
    seat_commands.evaluate_hand,
    seat_commands.ecart,
    seat_commands.advise,
    solve_command.solve,
    score_command.score,
    deal_command.deal,
    game_commands.play,
    game_commands.replay,
    batch_commands.simulate,
    batch_commands.match,
    batch_commands.report,
    batch_commands.plot_thresholds,
]
FRENCH_VALUES = {
    "attaque": "attack",
    "defense": "defence",
    "annonce": "announced",
    "non-annonce": "unannounced",
    "chute": "failed",
    "defense-annonce": "defence-announced",
    "defense-chute": "defence-failed",
}


def _in_english(word: str) -> str:
    return FRENCH_VALUES.get(fold(word), word.lower())


@click.group(
    "tarot-sim",
    cls=Commands,
    commands=COMMANDS,
    help=N_("What to bid, discard and play at French Tarot, from simulated donnes."),
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": _in_english},
)
@click.version_option(
    f"{__version__} (players {PLAYERS_VERSION})",
    message="tarot-sim %(version)s",
    help=N_("Show the version."),
)
@language_option
def tarot_sim() -> None:
    """The group of all the commands."""


@tarot_sim.command(cls=Command, help=N_("Print the script that completes commands in a shell."))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@language_option
def completion(shell: str) -> None:
    """Print click's own script for the shell."""
    from click.shell_completion import shell_complete

    shell_complete(tarot_sim, {}, "tarot-sim", "_TAROT_SIM_COMPLETE", f"{shell}_source")


def _language(arguments: Sequence[str]) -> str:
    """The language to speak, found before the arguments are parsed, as help and errors need it."""
    words = [word for argument in arguments for word in argument.lower().split("=", 1)]
    if "--lang" in words[:-1]:
        asked = words[words.index("--lang") + 1]
    else:
        settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        asked = next(filter(None, settings), None) or terminal.system_language()
    return "fr" if asked.lower().startswith("fr") else "en"


def run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    os.environ["LANGUAGE"] = spoken = _language(arguments)  # click's own messages go by this
    gettext.bindtextdomain(language.DOMAIN, language.FOLDER)
    gettext.textdomain(language.DOMAIN)
    with language.speaking(spoken):
        terminal.prepare()
        try:
            return int(tarot_sim.main(arguments, "tarot-sim", standalone_mode=False) or 0)
        except click.ClickException as error:
            error.show()
            return error.exit_code
        except TarotError as error:
            terminal.complain(" ".join([str(error), *getattr(error, "__notes__", ())]))
            return terminal.BAD_INPUT
        except click.Abort as abort:
            notes = getattr(abort.__cause__, "__notes__", ())
            terminal.say(" ".join([_("Stopped."), *notes]))
            return INTERRUPTED


def _stop_in_good_order() -> None:
    """Make a closed terminal or a `kill` stop as Ctrl-C does: drafts go, answered rows stay."""
    numbers = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]

    def stop(_number: int, _frame: object) -> None:
        for number in numbers:  # a closing terminal hangs up twice
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:  # as `nohup` leaves it
            signal.signal(number, stop)


def main() -> None:
    """What the `tarot-sim` script calls."""
    # No matrix here is large enough to share out, and starting its threads slows every run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # importing makes many objects, and no garbage
    _stop_in_good_order()
    status = run(sys.argv[1:])
    if status == INTERRUPTED:  # do not wait for a thread that is still compiling
        sys.stdout.flush()
        os._exit(status)
    gc.freeze()  # or leaving would sweep them all
    sys.exit(status)
