"""Options that several commands share, and help that is translated when it is shown."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from pathlib import Path
from typing import Any, TypeVar

import click

from tarot_sim.base.checks import DEVICES
from tarot_sim.base.files import STANDARD_INPUT, check_apart, check_distinct
from tarot_sim.base.language import LANGUAGES, N_, NN_, _
from tarot_sim.cli.terminal import progress_bar

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(path_type=Path, readable=False)
OUTPUT = click.Path(path_type=Path, readable=False)  # a FILE that is written
STDIN = 0

KINDS_OF_VALUE = (
    *(N_("TEXT"), N_("INTEGER"), N_("FLOAT"), N_("NUMBER"), N_("PATH"), N_("ADDRESS")),
    *(N_("CARD"), N_("CARDS"), N_("HAND"), N_("SEAT"), N_("SEAT CARDS"), N_("BID")),
    *(N_("CHOICE"), N_("KIND"), N_("LEVEL"), N_("NAME"), N_("COLUMN")),
)
# click's own words, so that they get into the catalogue.
CLICK_MESSAGES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("required"),
    N_("default: {default}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing option"),
    N_("Missing argument"),
    N_("Missing command."),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("Positional arguments"),
    N_("Option {name!r} does not take a value."),
    NN_("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    NN_("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    NN_("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    NN_("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
)


class Command(click.Command):
    """A command whose help is translated, and none of whose outputs is one of its inputs."""

    def get_help(self, ctx: click.Context) -> str:
        return click.Command.get_help(_translated(self), ctx)

    def invoke(self, ctx: click.Context) -> Any:
        outputs = {param.name for param in self.params if param.type is OUTPUT}
        inputs = [
            STDIN if value == STANDARD_INPUT else value
            for name, value in ctx.params.items()
            if name not in outputs and isinstance(value, str | Path)
        ]
        paths = [path for name, path in ctx.params.items() if name in outputs and path]
        check_distinct(paths)
        for path in paths:
            check_apart(path, inputs)
        return super().invoke(ctx)


class Commands(Command, click.Group):
    """A group that lists its commands in the order that a newcomer needs them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _translated(command: click.Command) -> click.Command:
    translated = copy(command)
    translated.help = command.help and _(command.help)
    translated.params = [copy(param) for param in command.params]
    for option in translated.params:
        if isinstance(option, click.Option) and option.help:
            option.help = _(option.help)
            if (kind := option.metavar or option.type.name.upper()) in KINDS_OF_VALUE:
                option.metavar = _(kind)
    if isinstance(translated, click.Group):
        translated.commands = {
            name: _translated(inner) for name, inner in translated.commands.items()
        }
    return translated


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def option(name: str, text: str, **details: Any) -> Callable[[F], F]:
    """A click option. `name` is the flag, and perhaps after a space the name of its parameter."""
    has_a_default = details.get("default") is not None
    return click.option(*name.split(), help=text, show_default=has_a_default, **details)


language_option = option(
    "--lang",
    N_("The language; by default the system's."),
    type=click.Choice(LANGUAGES, case_sensitive=False),
    expose_value=False,
)
output = together(
    option("--json as_json", N_("Write JSON alone to standard output."), is_flag=True),
    language_option,
)
rules = option("--rules", N_("fft, bfmania, or a TOML file of a table's own rules."), default="fft")
seed = option("--seed", N_("The same seed gives the same answer."), default=0)
players = option("--players", N_("3, 4 or 5."), default=4)
players_if_said = option("--players", N_("3, 4 or 5."), type=int)
names = option("--names", N_("The players' names, such as Nord,Est,Sud,Ouest."))
level = option(
    "--level",
    N_(
        "How everyone bids and plays: random, beginner, club, expert, people, chavey, count, a TOML"
        " file of a count, or a folder of weights. In play, also master."
    ),
    default="expert",
    metavar="LEVEL",
)
sheet = option(
    "--sheet", N_("With --file: the worksheet. By default the active one."), metavar="NAME"
)
ignore = option(
    "--ignore",
    N_("With --file: the heading of a column to pass over. It may be repeated."),
    multiple=True,
    metavar="COLUMN",
)
opponents = option(
    "--opponents",
    N_("The level of the other seats: by default people around an expert, or else the same."),
    metavar="LEVEL",
)
defence_level = option(
    "--defence-level", N_("Another level for the defenders' cards."), metavar="LEVEL"
)
seat = option("--seat", N_("Yours, from 1: seat 1 speaks first."), type=int)
earlier_bids = option("--bids", N_("The bids before yours, such as pass,prise. Passes by default."))
imposed = option(
    "--imposed", N_("The contract is set, as in duplicate: nobody else bids."), is_flag=True
)
given = option(
    "--given",
    N_("Conditions on the deal, such as 'bouts=2, atouts>=6' or '3: has 1'. It may be repeated."),
    multiple=True,
    metavar="TEXT",
)
imposed_contract = option("--contract", N_("Impose it on a seat, as in duplicate."))
threads = option("--threads", N_("By default, one for each core."), type=int)
where = together(
    threads,
    option(
        "--device",
        N_("Play on the processor or on an NVIDIA GPU."),
        type=click.Choice(DEVICES),
        default="cpu",
    ),
    option("--scheduler", N_("Play on the Dask cluster at this address."), metavar="ADDRESS"),
)
table = together(players, level, defence_level, rules, seed)
bidder = together(seat, earlier_bids, imposed, given)
advised = together(level, opponents, rules, seed)


def points(text: str) -> float:
    """Read card points, with a decimal point or comma."""
    return float(text.replace(",", "."))


def deals(default: int | None = None) -> Callable[[F], F]:
    """The `--deals` option."""
    return option("--deals", N_("How many deals."), type=int, default=default)


@contextmanager
def running(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A command's options as the API takes them: with a progress bar, and a cluster if asked."""
    with ExitStack() as stack:
        keywords = {name: value for name, value in options.items() if name != "scheduler"}
        if options.get("scheduler"):
            from tarot_sim.engine.run.cluster import connected

            keywords["executor"] = stack.enter_context(connected(options["scheduler"]))
        yield keywords | {"progress": stack.enter_context(progress_bar())}


def refuse_with(flag: str, *names: str) -> None:
    """Refuse any of these options that was given, since `flag` would ignore it."""
    context = click.get_current_context()
    for param in context.command.params:
        source = context.get_parameter_source(param.name or "")
        if param.name in names and source == click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(
                _("{option} cannot be used with {other}.", option=param.opts[0], other=flag)
            )
