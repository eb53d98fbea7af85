"""Deals and plays whole donnes, into a summary, a DataFrame or a file."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from tarot_sim.analysis.games.playing import simulation_job, simulation_settings
from tarot_sim.analysis.simulation.result import BY_CONTRACT, Summary
from tarot_sim.base.checks import deals_of
from tarot_sim.base.errors import OptionError
from tarot_sim.base.files import check_apart
from tarot_sim.base.language import _, number
from tarot_sim.engine import effort
from tarot_sim.engine.run.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.condition_text import GivenLike
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike

if TYPE_CHECKING:
    import pandas as pd

BYTES_A_ROW = 400  # at the peak, while Arrow's columns become pandas'


def summarise(
    deals: int = effort.SIMULATION_DEALS,
    *,
    out: str | PathLike[str] | None = None,
    given: GivenLike = None,
    contract: str | None = None,
    seat: int | None = None,
    players: int = 4,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    defence_level: PlayerLike | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Summary:
    """Play any number of deals in constant memory, streaming them to `out` if it is given.

    out: a `.parquet` or `.csv` file, a row a deal, or a `.jsonl` file of whole records.
    given, contract, seat: as for `simulate`.

    >>> summarise(1000, level="club").deals
    1000
    """
    settings = Settings.checked(players, rules, level, seed, defence_level=defence_level)
    settings = simulation_settings(settings, given, contract, seat)
    numbers = deals_of(deals)
    engine = Engine(**where)
    if out is None:
        return Summary(settings, engine.tally(simulation_job(settings), numbers, BY_CONTRACT))
    from tarot_sim.analysis.simulation.saving import save

    check_apart(Path(out), [rules, level, defence_level])
    return Summary(settings, save(Path(out), settings, numbers, engine, BY_CONTRACT))


def simulate(
    deals: int = effort.SIMULATION_DEALS,
    *,
    given: GivenLike = None,
    contract: str | None = None,
    seat: int | None = None,
    players: int = 4,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    defence_level: PlayerLike | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> "pd.DataFrame":
    """A row a deal, with the settings in `attrs`. docs/formats.md describes the columns.

    given: conditions on the deal, such as `bouts=2, atouts>=6` or `3: has 1`.
    contract: imposed on a seat, as in duplicate.
    seat: that one, and the one for conditions that name none. By default the first named, or 1.

    >>> made = simulate(5000, level="club").groupby("bouts")["made"].mean()
    >>> bool(made[3] > made[1])
    True
    """
    import psutil
    import pyarrow as pa

    from tarot_sim.analysis.simulation import rows

    settings = Settings.checked(players, rules, level, seed, defence_level=defence_level)
    settings = simulation_settings(settings, given, contract, seat)
    numbers = deals_of(deals)
    engine = Engine(**where)
    if deals * BYTES_A_ROW > psutil.virtual_memory().available:
        raise OptionError(
            _(
                "{deals} rows need about {size} GB, more than the free memory."
                ' Stream them to a file: tarot_sim.summarise({count}, out="deals.parquet").',
                deals=number(deals),
                size=number(deals * BYTES_A_ROW / 1e9, 1),
                count=deals,
            )
        )
    tasks = engine.split(simulation_job(settings, describing=True), numbers, rows.LARGEST_PIECE)
    pieces = engine.map(rows.rows_of, tasks)
    frame = rows.to_frame(pa.concat_tables(table for table, _outcomes in pieces))
    frame.attrs.update(settings.to_json())
    return frame
