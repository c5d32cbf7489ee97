"""Reads a user's CSV, TSV or .xlsx file. docs/tables.md lists the forms and the limits."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from .cells import MISSING, unused_name
from .decimals import convert_numbers, marks_shown
from .delimited import find_separator, parse, text_rows
from .layout import HEAD_ROWS, Layout, find_layout
from .limits import MAX_BYTES, check_limit
from .workbook import read_sheet

if TYPE_CHECKING:
    import pandas as pd

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]
# Thousands of plain ASCII rows would drown the few letters that chardet has to go on.
PLAIN_LINES = re.compile(rb"\n[\t-~]*\n")


def read_table(
    path: str | os.PathLike[str] | BinaryIO | bytes | memoryview,
    encoding: str | None = None,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    missing: Iterable[str] = (),
) -> pd.DataFrame:
    """A CSV, TSV or .xlsx table, from a path, an open binary file or its bytes.

    Columns of numbers become numbers and the others stay as typed. `attrs["notes"]` holds a
    sentence for each title skipped or name supplied. Where the file is ambiguous, a ValueError
    asks for a keyword: `decimal` is "." or ","; `header` is the line of the names, counted from
    1, or False; `missing` lists further spellings of a gap.

    >>> read_table(b"height;weight\\n1,72;64,5\\n").to_numpy().tolist()
    [[1.72, 64.5]]
    """
    import pandas as pd

    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if sep is not None and (len(sep) != 1 or not sep.isascii()):
        raise ValueError(f"sep must be one character such as ',' or ';', not {sep!r}.")
    gaps = MISSING | set(map(str, [missing] if isinstance(missing, str) else missing))
    data = _bytes_of(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old .xls workbook, or a locked one. Save it as .xlsx or CSV.")
    rows: Iterable[tuple[int, list[Any]]]
    if data.startswith(b"PK\x03\x04"):
        rows, notes = read_sheet(data, sheet)
        head = [(line, list(map(str, cells))) for line, cells in rows[:HEAD_ROWS]]
        layout = find_layout(head, header, gaps)
        table = pd.DataFrame([cells for line, cells in rows if line >= layout.start], dtype=object)
        marks = decimal or marks_shown(table.head(HEAD_ROWS).T.to_numpy(), gaps)
    else:
        text = _decode(data, encoding)
        del data
        sep = sep or find_separator(text, decimal)
        rows, notes = text_rows(text, sep), []
        layout = find_layout(list(islice(text_rows(text, sep), HEAD_ROWS)), header, gaps)
        marks = decimal or marks_shown(layout.columns, gaps)
        table = parse(text, sep, layout, marks, gaps)
    convert_numbers(table, (line for line, _ in rows if line >= layout.start), marks, sep, gaps)
    table = _name_columns(table, layout, notes)
    table.attrs = {"notes": notes, "sep": sep, "decimal": marks[:1] or ".", "missing": sorted(gaps)}
    return table


def tidy_path(path: str | os.PathLike[str]) -> Path:
    """A path as people paste it: perhaps in quotes, perhaps starting with ~."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be the name of a file, not {type(path).__name__}.")
    text = os.fspath(path).strip()
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        text = text[1:-1]
    if not text:
        raise ValueError("path is empty. Give the name of a file.")
    return Path(os.path.expanduser(text))


def _bytes_of(source: Any) -> bytes:
    if hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
        if isinstance(source, str):
            raise TypeError("path is a file opened as text. Open it with mode 'rb'.")
    if isinstance(source, bytes | bytearray | memoryview):
        check_limit(len(source), MAX_BYTES, "bytes")
        return bytes(source)
    path = tidy_path(source)
    if not path.is_file():
        cause = "is a folder, not a file" if path.is_dir() else "does not exist"
        raise FileNotFoundError(f"{path.absolute()} {cause}.")
    check_limit(path.stat().st_size, MAX_BYTES, "bytes")
    return path.read_bytes()


def _decode(data: bytes, encoding: str | None) -> str:
    import chardet

    sample = PLAIN_LINES.sub(b"\n", data)
    encoding = encoding or chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    try:
        return io.TextIOWrapper(io.BytesIO(data), str(encoding)).read().removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise ValueError("This is neither text nor .xlsx, or needs another encoding=.") from error


def _name_columns(table: pd.DataFrame, layout: Layout, notes: list[str]) -> pd.DataFrame:
    """Gives each column a name of its own, and adds to `notes` what was skipped or changed."""
    for line, cells in layout.titles:
        title = " ".join(cells).strip()[:80]
        notes.append(f"Line {line} is above the table and was skipped: {title!r}.")
    if not layout.names:
        notes.append("The file has no header, so the columns are numbered.")
    columns, taken = {}, set(layout.names)
    for j, column in table.items():
        name = label = layout.names[j] if j < len(layout.names) else ""
        if column.dtype == object:
            column = column.where(column.to_numpy() != "", None).infer_objects()
        if not label:
            if column.isna().all():
                continue
            name = unused_name(f"column {j + 1}", taken)
        elif label in columns:
            name = unused_name(label, taken)
            notes.append(f"Column {j + 1} is also called {label!r}, so it is shown as {name!r}.")
        columns[name] = column
    return type(table)(columns, copy=False)
