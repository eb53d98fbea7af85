"""Reads an xlsx workbook.

openpyxl's worksheets pad each row out to its last cell, so one far cell costs gigabytes. Its parser
yields only the cells that are there, and is used directly.
"""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from tarot_sim.formats.sheets.cells import Formula, Merged, Tab


class _Parser(WorkSheetParser):
    """Tells a formula with no value from an empty cell."""

    zeros_are_uncomputed = False

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        has_no_value = cell["value"] is None and element.get("t") != "str"
        if formula is not None and (
            has_no_value or (self.zeros_are_uncomputed and cell["value"] == 0)
        ):
            cell["value"] = Formula(f"={formula.text or ''}")
        return cell


def _open(archive: ZipFile) -> Any:
    assert archive.fp
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        return load_workbook(archive.fp, read_only=True, data_only=True, keep_links=False)


def xlsx_sheet_names(archive: ZipFile) -> list[str]:
    """Hidden ones and charts too."""
    return list(_open(archive).sheetnames)


def xlsx_tabs(path: Path, archive: ZipFile) -> dict[str, Callable[[], Tab]]:
    """A reader for each worksheet that is not hidden, the active one first."""
    book = _open(archive)
    # Some programs write 0 for each formula, and ask for all to be computed on opening.
    uncomputed = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    visible.sort(key=lambda sheet: sheet is not book.active)
    return {sheet.title: partial(_read, path, book, sheet, uncomputed) for sheet in visible}


def _read(path: Path, book: Any, sheet: Any, uncomputed: bool) -> Tab:
    tab = Tab(path, sheet.title)
    with sheet._get_source() as source, warnings.catch_warnings(action="ignore"):
        parser = _Parser(
            source,
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        parser.zeros_are_uncomputed = uncomputed
        for line, cells in parser.parse():
            tab.add(line, {cell["column"] - 1: cell["value"] for cell in cells})
    merges: Any = parser.merged_cells.mergeCell if parser.merged_cells else ()
    tab.spread(Merged(span.min_row, span.min_col - 1, span.max_row) for span in merges)
    return tab
