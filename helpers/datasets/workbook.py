"""Reads and writes the cells of an .xlsx sheet."""

from __future__ import annotations

import io
import math
import zipfile
from datetime import date, time, timedelta
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, BinaryIO

from .cells import marks_of
from .layout import HEAD_ROWS
from .limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, check_limit

if TYPE_CHECKING:
    import pandas as pd

USE_CSV = "Save it as CSV instead."
Sheet = tuple[list[tuple[int, list[Any]]], list[str]]


def read_sheet(data: bytes, sheet: str | None) -> Sheet:
    """The number and the values of each row that is not blank ("" if empty), and any notes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        check_limit(unpacked, MAX_WORKBOOK_BYTES, "unpacked bytes for .xlsx", USE_CSV)
        return _read_sheet(data, sheet)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError("This is not a sound .xlsx workbook. Save it as .xlsx or CSV.") from error


def _read_sheet(data: bytes, sheet: str | None) -> Sheet:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for page in book.worksheets:
        page.reset_dimensions()  # Some programs record a size that cuts the table short.
    notes = []
    if sheet is None:
        tops = {
            page.title: list(islice((row for row in page.values if set(row) - {None}), HEAD_ROWS))
            for page in book.worksheets
            if page.sheet_state == "visible"
        }
        used = [name for name, top in tops.items() if top]
        names = [name for name in used if any(marks_of(str(v)) for v in chain(*tops[name]))] or used
        notes = [
            f"The sheet {n!r} holds no numbers and was skipped." for n in used if n not in names
        ]
        if len(names) > 1:
            raise ValueError(f"The sheets {names} all hold data. Choose one: sheet={names[0]!r}.")
        if not names:
            return [], []
        sheet = names[0]
    if sheet not in book.sheetnames:
        raise ValueError(f"There is no sheet {sheet!r}. Choose from: {book.sheetnames}.")
    rows, width, has_blanks = [], 0, False
    for line, cells in enumerate(book[sheet].iter_rows(), 1):
        values = [_value(cell) for cell in cells]
        has_blanks = has_blanks or any(_is_stored_blank(cell) for cell in cells)
        while values and values[-1] == "":
            values.pop()
        if values:
            rows.append((line, values))
            width = max(width, len(values))
            check_limit(len(rows) * width, MAX_WORKBOOK_CELLS, "cells for .xlsx", USE_CSV)
    if has_blanks:
        # A formula that was never calculated looks like an empty cell.
        page = load_workbook(io.BytesIO(data), read_only=True)[sheet]
        page.reset_dimensions()
        for written, shown in zip(chain(*page), chain(*book[sheet]), strict=True):
            if written.data_type == "f" and _is_stored_blank(shown):
                raise ValueError(
                    f"The formula in cell {written.coordinate} has no result stored. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
    return [(line, values + [""] * (width - len(values))) for line, values in rows], notes


def _is_stored_blank(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "row")


def _value(cell: Any) -> Any:
    value = cell.value
    if type(value) is int:
        if set(cell.number_format) == {"0"} and len(cell.number_format) > len(str(value)):
            return str(value).zfill(len(cell.number_format))  # 7 formatted as 007
        return str(value) if abs(value) >= 1e15 else value
    return "" if value is None else value.strip() if isinstance(value, str) else value


def write_sheet(table: pd.DataFrame, file: BinaryIO) -> None:
    """Writes numbers to their last digit, and text as text whatever it looks like."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    check_limit(len(table) + 1, 1_048_576, "rows for .xlsx", USE_CSV)
    check_limit(table.size + table.shape[1], MAX_WORKBOOK_CELLS, "cells for .xlsx", USE_CSV)
    values = table.astype(object).where(table.notna(), None)
    rows = [list(table.columns), *values.to_numpy().tolist()]
    for value in chain(*rows):
        if isinstance(value, str) and (len(value) > 32_767 or ILLEGAL_CHARACTERS_RE.search(value)):
            raise ValueError(f"Excel cannot hold the text {value[:40]!r}. {USE_CSV}")
    book = Workbook(write_only=True)
    page = book.create_sheet("data")

    def cell_of(value: Any) -> Any:
        is_time = isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
        if value is None or isinstance(value, bool) or is_time:
            return value
        is_number = math.isfinite(value) if isinstance(value, float) else False
        is_number = is_number or (isinstance(value, int) and abs(value) < 1e15)
        cell = WriteOnlyCell(page, str(value))
        cell.data_type = "n" if is_number else "s"
        return cell

    for row in rows:
        page.append([cell_of(value) for value in row])
    book.save(file)
