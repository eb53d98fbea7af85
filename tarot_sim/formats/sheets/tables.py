"""Finds the table in a spreadsheet: its worksheet, its header row, and what each column is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Protocol

from tarot_sim.base.checks import unknown
from tarot_sim.base.errors import FileError, TarotError
from tarot_sim.base.files import read_text
from tarot_sim.base.language import _
from tarot_sim.base.text import fold, quote
from tarot_sim.formats.sheets import csv_files
from tarot_sim.formats.sheets.cells import (
    LARGEST_FILE,
    Cells,
    Formula,
    Struck,
    Tab,
    open_archive,
    text_of,
)

DEEPEST_HEADER = 50
LONGEST_HEADING = 80
NOTE = "note"  # the key of a column that is known not to matter


class Vocabulary(Protocol):
    """What one kind of table holds."""

    def keys_of(self, headings: Mapping[int, str]) -> dict[int, str]:
        """The key of each column that is recognised."""

    def missing(self, keys: Mapping[int, str]) -> list[str]:
        """The names of the columns that are needed, and are not among these."""

    def is_a_row(self, texts: list[str]) -> bool:
        """Whether cells, wherever they stand, hold a row of such a table."""

    def is_over_headings(self, text: str) -> bool:
        """Whether a wide cell is the start of the headings under it, as a title is not."""


@dataclass(frozen=True)
class Sheet:
    """A table that was found. `keys` has the columns that are recognised."""

    tab: Tab
    header_line: int
    headings: dict[int, str]
    keys: dict[int, str]
    other_tabs: tuple[str, ...] = ()  # visible, and not read

    def body(self) -> Iterator[tuple[int, Cells]]:
        """The filled rows below the header, but for the header repeated."""
        for line, cells in self.tab.rows.items():
            if line > self.header_line and not self._repeats_the_header(cells):
                yield line, cells

    def _repeats_the_header(self, cells: Cells) -> bool:
        return all(
            fold(text_of(cells.get(column))).rstrip("s") == fold(self.headings[column]).rstrip("s")
            for column, key in self.keys.items()
            if key != NOTE
        )

    def columns_for(self, key: str) -> list[int]:
        """From the left."""
        return [column for column, found in self.keys.items() if found == key]

    def name_of(self, column: int) -> str:
        """Its heading, or else its number."""
        return self.headings.get(column) or _("number {column}", column=column + 1)

    def text(self, cells: Cells, key: str) -> str:
        """What a row has in the column for this key, or nothing if there is no such column."""
        return next((text_of(cells.get(column)) for column in self.columns_for(key)), "")

    def check_row(self, cells: Cells) -> None:
        """Raises FileError if what the row says in our columns cannot be known."""
        for column, cell in cells.items():
            if isinstance(cell, Formula) and self.keys.get(column, NOTE) != NOTE:
                raise FileError(
                    _(
                        "The formula {formula} has no value. Open the file in a spreadsheet, and"
                        " save it again.",
                        formula=quote(cell),
                    )
                )
            if isinstance(cell, Struck) and self.keys.get(column, NOTE) != NOTE:
                raise FileError(
                    _(
                        "{text} is struck through. Delete it, or take the line off.",
                        text=quote(cell),
                    )
                )
        if self.tab.delimiter == "," and max(cells) > max(self.headings):
            raise FileError(_("The row has more cells than the header. Put quotes around commas."))

    def check_one_column_each(self, *keys: str) -> None:
        """Raises FileError if two columns give the same thing."""
        for key in keys:
            if len(columns := self.columns_for(key)) > 1:
                names = ", ".join(quote(self.headings[column]) for column in columns)
                raise FileError(
                    _(
                        "{path} has two columns for one thing: {names}.",
                        path=self.tab.path,
                        names=names,
                    )
                )

    def not_understood(self, column: int, line: int) -> FileError:
        """The error for a column that is not recognised, and whose cell there seems to matter."""
        return FileError(
            _(
                "The column {name} holds {text}, which looks like a part of the game, and is not"
                " understood. Give it a usual heading, or head it Note.",
                name=quote(self.name_of(column)),
                text=quote(text_of(self.tab.rows[line][column])),
            ),
            line=line,
        )


def read_sheet(path: Path, vocabulary: Vocabulary, tab_name: str | None = None) -> Sheet:
    """Of a workbook, the worksheet named, or the active one, or else the only one that fits."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".numbers"):
        raise FileError(_("Save {path} as CSV, xlsx or ods first.", path=path))
    if suffix in (".xlsx", ".xlsm", ".ods"):
        with reading_a_workbook(path):
            sheet = _in_a_workbook(path, vocabulary, tab_name)
    elif tab_name is not None:
        raise FileError(_("{path} has no worksheets to choose from.", path=path))
    else:
        sheet = _in_csv(path, vocabulary)
    for line, cells in sheet.tab.rows.items():
        if line < sheet.header_line and vocabulary.is_a_row(list(map(text_of, cells.values()))):
            raise FileError(_("This row of {path} stands above the header.", path=path), line=line)
    return sheet


@contextmanager
def reading_a_workbook(path: Path) -> Iterator[None]:
    """A damaged file can fail anywhere in the zip, XML and spreadsheet libraries, in any way."""
    try:
        yield
    except TarotError:
        raise
    except Exception:
        kind = path.suffix.lower().lstrip(".")
        raise FileError(
            _("{path} is not an {kind} workbook, or is damaged.", path=path, kind=kind)
        ) from None


def _in_csv(path: Path, vocabulary: Vocabulary) -> Sheet:
    text = read_text(path, LARGEST_FILE)
    tops = [csv_files.first_rows(path, text, sign, DEEPEST_HEADER) for sign in csv_files.DELIMITERS]
    sheet = _complete(path, [_best_header(top, vocabulary) for top in tops], vocabulary)
    tab = csv_files.all_rows(path, text, sheet.tab.delimiter, vocabulary.is_a_row)
    return replace(sheet, tab=tab)


def _in_a_workbook(path: Path, vocabulary: Vocabulary, tab_name: str | None) -> Sheet:
    readers = _tab_readers(path)
    names = list(readers)
    if tab_name is not None:
        names = [name for name in readers if fold(name) == fold(tab_name)]
        if not names:
            raise FileError(unknown(_("worksheet"), tab_name, readers))
    found = [_best_header(readers[name](), vocabulary) for name in names[:1]]
    if not found or vocabulary.missing(found[0].keys):
        found += [_best_header(readers[name](), vocabulary) for name in names[1:]]
    fitting = [sheet.tab.name for sheet in found if not vocabulary.missing(sheet.keys)]
    if len(fitting) > 1:
        raise FileError(
            _(
                "Choose one of the worksheets of {path} with --sheet: {names}.",
                path=path,
                names=", ".join(fitting),
            )
        )
    sheet = _complete(path, found, vocabulary)
    return replace(sheet, other_tabs=tuple(name for name in readers if name != sheet.tab.name))


def _tab_readers(path: Path) -> dict[str, Callable[[], Tab]]:
    if path.suffix.lower() == ".ods":
        from tarot_sim.formats.sheets.ods_files import ods_tabs

        return ods_tabs(path, open_archive(path))
    from tarot_sim.formats.sheets.xlsx_files import xlsx_tabs

    return xlsx_tabs(path, open_archive(path))


def _merit(sheet: Sheet, vocabulary: Vocabulary) -> tuple[int, int, int]:
    return -len(vocabulary.missing(sheet.keys)), len(set(sheet.keys.values())), len(sheet.headings)


def _best_header(tab: Tab, vocabulary: Vocabulary) -> Sheet:
    candidates = [Sheet(tab, 0, {}, {})]
    for line, cells in islice(tab.rows.items(), DEEPEST_HEADER):
        headings = {column: text_of(cells[column])[:LONGEST_HEADING] for column in sorted(cells)}
        for column, upper in _upper_headings(tab, line - 1, vocabulary).items():
            headings[column] = f"{upper} {headings[column]}"
        if not _upper_headings(tab, line, vocabulary):
            candidates.append(Sheet(tab, line, headings, vocabulary.keys_of(headings)))
    return max(candidates, key=lambda sheet: _merit(sheet, vocabulary))


def _upper_headings(tab: Tab, line: int, vocabulary: Vocabulary) -> dict[int, str]:
    """By column: a wide cell of this line, such as `Poignée` over `Simple` and `Double`."""
    below = tab.rows.get(line + 1, {})
    if line not in tab.wide or vocabulary.is_a_row(list(map(text_of, below.values()))):
        return {}
    upper: dict[int, str] = {}
    for merged in tab.wide.get(line, ()):
        text = text_of(tab.rows[merged.line][merged.column])[:LONGEST_HEADING]
        if vocabulary.is_over_headings(text):
            spanned = range(merged.column, merged.last_column + 1)
            upper |= {column: text for column in below if column in spanned}
    return upper


def _complete(path: Path, candidates: list[Sheet], vocabulary: Vocabulary) -> Sheet:
    """The best of them, which must have every column that is needed."""
    best = max(candidates, key=lambda sheet: _merit(sheet, vocabulary), default=None)
    if best is None or not best.tab.rows:
        raise FileError(_("{path} has nothing to read.", path=path))
    if missing := vocabulary.missing(best.keys):
        raise FileError(
            _("{path} has no column for: {names}.", path=path, names="; ".join(missing))
        )
    return best
