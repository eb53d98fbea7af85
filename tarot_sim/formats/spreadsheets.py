"""CSV and xlsx files, as French and English spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from tarot_sim.base.errors import FileError, OptionError
from tarot_sim.base.files import read_bytes, read_text
from tarot_sim.base.language import _, number
from tarot_sim.base.text import fold, quote

LARGEST_FILE, LARGEST_UNZIPPED = 20_000_000, 100_000_000
MOST_ROWS, DEEPEST_HEADER = 100_000, 50
DELIMITERS = ";,\t|"
SUFFIXES = (".csv", ".xlsx")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?|-")

Cells = list[Any]


@dataclass(frozen=True)
class Sheet:
    """Every row of a file with its line number, and where its header and our columns are."""

    rows: list[tuple[int, Cells]]
    header: int
    columns: dict[str, int]
    delimiter: str  # empty if the file does not tell

    def entries(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Below the header: the line, and the text in our columns, but for blanks and totals."""
        names = self.rows[self.header][1]
        for line, cells in self.rows[self.header + 1 :]:
            texts = {
                key: _text(cells[at]) if at < len(cells) else "" for key, at in self.columns.items()
            }
            totals = fold(next(filter(None, map(_text, cells)), "")) in ("total", "totaux")
            if any(texts.values()) and cells != names and not totals:
                overflows = any(map(_text, cells[len(names) :])) and self.delimiter == ","
                yield line, texts | ({"overflow": "yes"} if overflows else {})


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:g}"
    return "" if cell is None else str(cell).strip()


def _name(cell: object) -> str:
    """`Poignée(s) :` and `POIGNEES` name the same column."""
    return " ".join(
        word.removesuffix("s")
        for word in re.findall(r"[a-z0-9]+", re.sub(r"\(.*?\)", "", fold(_text(cell))))
    )


def read_sheet(path: Path, names: Mapping[str, Sequence[str]], needed: Sequence[str]) -> Sheet:
    """Find the row that names the `needed` columns. `names` gives each column's usual names."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise FileError(_("Save {path} as CSV or xlsx first.", path=path))
    keys = {_name(name): key for key, usual in names.items() for name in usual}
    found: list[Any] = []
    for delimiter, rows in _tables(path):
        top = list(islice(rows, DEEPEST_HEADER))
        for header, (_line, cells) in enumerate(top):
            named = [keys.get(_name(cell)) for cell in cells]
            if set(needed) <= set(named):
                found.append(
                    (
                        (len(set(named) - {None}), len(cells), -len(found)),
                        header,
                        named,
                        top,
                        rows,
                        delimiter,
                    )
                )
    if not found:
        wanted = "; ".join(" / ".join(names[key][:2]) for key in needed)
        raise FileError(
            _("{path} has no header row with these columns: {names}.", path=path, names=wanted)
        )
    _merit, header, named, top, rows, delimiter = max(found, key=lambda candidate: candidate[0])
    delimiter *= len(named) > 1  # one column does not show which it is
    if twice := [key for key in names if named.count(key) > 1]:
        raise FileError(_("{path} has two columns for {name}.", path=path, name=names[twice[0]][0]))
    everything = [*top, *islice(rows, MOST_ROWS)]
    if len(everything) > MOST_ROWS:
        raise FileError(
            _("{path} is over the limit of {limit} rows.", path=path, limit=number(MOST_ROWS))
        )
    sheet = Sheet(everything, header, {key: at for at, key in enumerate(named) if key}, delimiter)
    if not any(sheet.entries()):
        raise FileError(_("{path} has nothing to read.", path=path))
    return sheet


def _tables(path: Path) -> Iterator[tuple[str, Iterator[tuple[int, Cells]]]]:
    """Each worksheet, or the text under each delimiter."""
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        text = read_text(path, LARGEST_FILE)
        yield from ((delimiter, _csv_rows(path, text, delimiter)) for delimiter in DELIMITERS)
        return
    from openpyxl import load_workbook

    data = io.BytesIO(read_bytes(path, LARGEST_FILE))
    try:
        if sum(part.file_size for part in ZipFile(data).infolist()) > LARGEST_UNZIPPED:
            raise FileError(
                _(
                    "{path} is over the limit of {limit} kB.",
                    path=path,
                    limit=LARGEST_UNZIPPED // 1000,
                )
            )
        book = load_workbook(data, read_only=True, data_only=True)
    except (BadZipFile, KeyError, SyntaxError, OSError):
        raise FileError(_("{path} is not an xlsx workbook.", path=path)) from None
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs store a wrong size
        yield "", enumerate(map(list, sheet.iter_rows(values_only=True)), 1)


def _csv_rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, Cells]]:
    reader, line = (
        csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True),
        1,
    )
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError(_("Line {line}: {error}", line=line, error=f"{path}: {error}")) from None


def write_sheet(path: Path, rows: Iterable[Cells], delimiter: str) -> None:
    """No cell runs as a formula. With semicolons, numbers get a decimal comma."""
    if path.suffix.lower() == ".xlsx":
        _write_xlsx(path, rows)
        return

    def safe(cell: object) -> object:
        if isinstance(cell, float) and delimiter == ";":
            return str(cell).replace(".", ",")
        risky = isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
        return f"'{cell}" if risky else cell

    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(map(safe, cells) for cells in rows)


def _write_xlsx(path: Path, rows: Iterable[Cells]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"
        return cell

    for cells in rows:
        sheet.append([as_text(value) if isinstance(value, str) else value for value in cells])
    book.save(path)


def read_number(text: str) -> float:
    """With a decimal point or comma, a half, or the ending of an ordinal. NaN if it is none."""
    plain = re.sub(r"\s*(½|1/2)$", ".5", text).replace(",", ".")
    try:
        return float(re.sub(r"(?<=\d)(e|er|st|nd|rd|th|eme)$", "", fold(plain)))
    except ValueError:
        return float("nan")


def whole_number(text: str, what: str) -> int:
    if not read_number(text).is_integer():
        raise OptionError(
            _("{name} should be a whole number, not {value}.", name=what, value=quote(text))
        )
    return int(read_number(text))
