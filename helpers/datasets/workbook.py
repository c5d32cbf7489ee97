"""Reads the cells of an .xlsx sheet."""

import io
import zipfile
from itertools import chain, islice
from typing import Any

from .cells import marks_of
from .layout import HEAD_ROWS
from .limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, USE_CSV, check_limit

Rows = list[tuple[int, list[Any]]]


def read_sheet(data: bytes, sheet: str | None) -> tuple[Rows, list[str]]:
    """The number and the values of each row that is not blank ("" if empty), and any notes."""
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_limit(unpacked, MAX_WORKBOOK_BYTES, "unpacked bytes for .xlsx", USE_CSV)
        pages = _open(data, data_only=True)
        sheet, notes = _choose(pages) if sheet is None else (sheet, [])
        if sheet not in pages:
            raise ValueError(f"There is no sheet {sheet!r}. Choose from: {list(pages)}.")
        return _rows(pages[sheet], data), notes
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError("This is not a sound .xlsx workbook. Save it as .xlsx or CSV.") from error


def _open(data: bytes, *, data_only: bool) -> dict[str, Any]:
    from openpyxl import load_workbook

    pages = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only).worksheets
    for page in pages:
        page.reset_dimensions()  # Some programs record a size that cuts the table short.
    return {page.title: page for page in pages}


def _choose(pages: dict[str, Any]) -> tuple[str, list[str]]:
    """The one visible sheet that holds numbers, and a note for each sheet of text."""
    tops = {
        name: list(chain(*islice((row for row in page.values if set(row) - {None}), HEAD_ROWS)))
        for name, page in pages.items()
        if page.sheet_state == "visible"
    }
    used = [name for name, top in tops.items() if top]
    names = [name for name in used if any(marks_of(str(value)) for value in tops[name])] or used
    if not names:
        raise ValueError("The file is empty.")
    if len(names) > 1:
        raise ValueError(f"The sheets {names} all hold data. Choose one: sheet={names[0]!r}.")
    skipped = [name for name in used if name not in names]
    return names[0], [f"The sheet {name!r} holds no numbers and was skipped." for name in skipped]


def _rows(page: Any, data: bytes) -> Rows:
    rows, width, blanks = [], 0, set()
    for line, cells in enumerate(page.iter_rows(), 1):
        # Only cells that the file stores have a row.
        stored = (cell for cell in cells if cell.value is None and hasattr(cell, "row"))
        blanks |= {cell.coordinate for cell in stored if cell.data_type == "n"}
        values = [_value(cell) for cell in cells]
        while values and values[-1] == "":
            values.pop()
        if values:
            rows.append((line, values))
            width = max(width, len(values))
            check_limit(len(rows) * width, MAX_WORKBOOK_CELLS, "cells for .xlsx", USE_CSV)
    if blanks:  # A formula that was never calculated looks like an empty cell.
        for cell in chain.from_iterable(_open(data, data_only=False)[page.title]):
            if cell.data_type == "f" and cell.coordinate in blanks:
                raise ValueError(
                    f"The formula in cell {cell.coordinate} has no result stored. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
    return [(line, values + [""] * (width - len(values))) for line, values in rows]


def _value(cell: Any) -> Any:
    value = cell.value
    if type(value) is int:
        if set(cell.number_format) == {"0"} and len(cell.number_format) > len(str(value)):
            return str(value).zfill(len(cell.number_format))  # 7 formatted as 007
        return str(value) if abs(value) >= 1e15 else value
    return "" if value is None else value.strip() if isinstance(value, str) else value
