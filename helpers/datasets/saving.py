"""Saves a user's rows, with the results of a fit beside them."""

from __future__ import annotations

import math
import os
import shutil
import tempfile
from collections.abc import Mapping
from datetime import date, time, timedelta
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from .cells import marks_of, unused_name
from .limits import MAX_WORKBOOK_CELLS, USE_CSV, check_limit
from .tables import tidy_path

if TYPE_CHECKING:
    import pandas as pd


def save_table(
    table: pd.DataFrame,
    path: str | os.PathLike[str],
    added: Mapping[str, ArrayLike] | None = None,
    *,
    left_out: ArrayLike | None = None,
    overwrite: bool = False,
) -> Path:
    """Writes every row of `table` and the `added` columns as .csv, .tsv or .xlsx.

    With `left_out`, the mask from `measurements`, an added column has a value per fitted row
    and is empty in the others. An added name that is taken becomes "name (2)". Returns the path.
    """
    target = tidy_path(path).resolve()
    suffix = target.suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise ValueError(f"path must end in .csv, .tsv or .xlsx, unlike {target.name!r}.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"The folder {target.parent} does not exist.")
    exists = FileExistsError(f"{target} exists. Choose another name, or pass overwrite=True.")
    if target.exists() and not overwrite:
        raise exists
    result = _with_columns(table, added or {}, left_out)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".saving-") as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            if suffix == ".xlsx":
                _write_sheet(result, file)
            else:
                # Semicolons came from an Excel that expects them back, with its decimal mark.
                sep = "\t" if suffix == ".tsv" else ";" if table.attrs.get("sep") == ";" else ","
                _write_text(result, file, sep, table.attrs["decimal"] if sep == ";" else ".")
        try:
            target.touch(exist_ok=overwrite)  # Another program may have taken the name meanwhile.
        except FileExistsError:
            raise exists from None
        shutil.copymode(target, draft)
        draft.replace(target)
    return target


def _with_columns(
    table: pd.DataFrame, added: Mapping[str, ArrayLike], left_out: ArrayLike | None
) -> pd.DataFrame:
    import pandas as pd

    mask = np.zeros(len(table), bool) if left_out is None else np.asarray(left_out)
    if mask.shape != (len(table),) or mask.dtype != bool:
        raise ValueError(f"left_out must hold True or False for each of the {len(table):,} rows.")
    fitted = np.flatnonzero(~mask)
    has_labels = any(table.index.names) or table.index.dtype.kind not in "iu"
    result = table.reset_index(drop=not has_labels, allow_duplicates=True)
    result.attrs = {}
    taken = set(map(str, result.columns))
    for name, values in added.items():
        if np.shape(values) != fitted.shape:
            raise ValueError(
                f"added[{name!r}] has shape {np.shape(values)}, not a value for each of the "
                f"{len(fitted):,} rows. If the fit left rows out, pass left_out=."
            )
        result[unused_name(name, taken)] = pd.Series(np.asarray(values), index=fitted)
    return result


def _write_text(table: pd.DataFrame, file: BinaryIO, sep: str, decimal: str) -> None:
    def spell(value: Any) -> Any:
        if isinstance(value, float):
            return repr(float(value)).removesuffix(".0").replace(".", decimal)
        if not isinstance(value, str):
            return value
        is_formula = len(value) > 1 and value.lstrip().startswith(("=", "+", "-", "@"))
        return "'" + value if is_formula and value != "--" and not marks_of(value) else value

    # Excel takes a file for UTF-8 only if it starts with this mark.
    file.write("\ufeff".encode())
    names = [spell(str(name)) for name in table.columns]
    for start in range(0, max(len(table), 1), 50_000):
        part = table.iloc[start : start + 50_000].astype(object)
        cells = [[spell(value) for value in row] for row in part.where(part.notna(), "").to_numpy()]
        type(table)(cells, columns=names, dtype=object).to_csv(
            file, sep=sep, header=start == 0, index=False, lineterminator="\r\n"
        )


def _write_sheet(table: pd.DataFrame, file: BinaryIO) -> None:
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
