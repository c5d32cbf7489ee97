"""Reads a user's CSV, TSV or .xlsx file. docs/tables.md lists the forms and the limits."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterable
from itertools import filterfalse, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from .cells import IDENTIFIER, MISSING, NUMBER, filled, marks_of, to_float, unused_name
from .layout import HEAD_ROWS, Row, find_header, find_separator, head_of, text_rows, usual_width
from .limits import MAX_BYTES, check_limit, check_shape
from .workbook import read_sheet

if TYPE_CHECKING:
    import pandas as pd

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030"]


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
    notes: list[str] = []
    if is_workbook := data.startswith(b"PK\x03\x04"):
        rows, notes = read_sheet(data, sheet)
        head = [(line, list(map(str, cells))) for line, cells in rows[:HEAD_ROWS]]
    else:
        text = _decode(data, encoding)
        top = text[:4_000_000]
        sep = sep or find_separator(top, decimal)
        head = head_of(top, sep)
    del data
    if not head:
        raise ValueError("The file is empty.")
    check_shape(0, usual_width(head))
    names, start = find_header(head, gaps) if header is None else _given_header(head, header)
    body = [row for row in head if row[0] >= start]
    if not body:
        raise ValueError(f"The file has no rows of data below line {start - 1}.")
    labels = names[1] if names else []
    if is_workbook:
        rows = [row for row in rows if row[0] >= start]
        table = pd.DataFrame([cells for _, cells in rows], dtype=object)
    else:
        table = _parse(text, str(sep), body, labels, decimal, gaps)

    def line_of(position: int) -> int:
        lines = rows if is_workbook else text_rows(text, str(sep))
        return next(islice((line for line, _ in lines if line >= start), position, None))

    marks = _type_columns(table, decimal, sep, gaps, line_of)
    notes += [
        f"Line {line} is above the table and was skipped: {' '.join(cells).strip()[:80]!r}."
        for line, cells in head
        if line < (names[0] if names else start)
    ]
    if not names:
        notes.append("The file has no header, so the columns are numbered.")
    table = _name_columns(table, labels, notes)
    table.attrs = {"notes": notes, "sep": sep, "decimal": marks, "missing": sorted(gaps)}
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

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("This is an old .xls workbook, or a locked one. Save it as .xlsx or CSV.")
    if encoding is None:
        # Rows of plain digits would drown the few letters that tell one encoding from another.
        lines = [] if data.isascii() else filterfalse(bytes.isascii, data.splitlines())
        sample = data if b"\0" in data else b"\n".join(lines)
        encoding = chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    try:
        text = data.decode(encoding) if encoding else "\0"
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not known. Try 'utf-8' or 'gbk'.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"Line {line} is not {encoding} text. Pass the right encoding=.") from None
    if "\0" in text:
        raise ValueError("This is neither text nor .xlsx. If it is text, pass its encoding=.")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _given_header(head: list[Row], header: int) -> tuple[Row | None, int]:
    if header is False:
        width = usual_width(head)
        return None, next(line for line, cells in head if len(cells) == width)
    if header not in dict(head):
        raise ValueError(
            f"header={header!r} is not a filled line among the first {HEAD_ROWS}. "
            "Give the line of the column names, counted from 1, or False if there are none."
        )
    return (header, dict(head)[header]), header + 1


def _parse(
    text: str,
    sep: str,
    body: list[Row],
    names: list[str],
    decimal: str | None,
    gaps: frozenset[str],
) -> pd.DataFrame:
    """Cells as numbers where pandas' own conversion is safe, and as text elsewhere."""
    import pandas as pd

    start, width = body[0][0], usual_width(body)
    named = max((j + 1 for j, name in enumerate(names) if name), default=0)
    data = text.encode()
    offset = sum(map(len, islice(io.BytesIO(data), start - 1)))
    check_shape(data.count(b"\n", offset, -1) + 1, width)
    # Beside names, a row may end in spare separators but may not hold further values.
    fewest, most = named or width, len(names) or width
    width = max(most, *(len(cells) for _, cells in body))

    def check_rows(rows: Iterable[Row]) -> None:
        for line, cells in rows:
            if line >= start and (len(cells) < fewest or "".join(cells[most:]).strip()):
                raise ValueError(
                    f"Line {line} has {len(cells)} cell(s) where the table has {most}: "
                    f"{sep.join(cells)[:80]!r}. Mend or delete that line, or pass sep= or header=."
                )

    def read(**options: Any) -> pd.DataFrame:
        (file := io.BytesIO(data)).seek(offset)
        try:
            return pd.read_csv(
                file,
                sep=sep,
                names=range(width),
                skipinitialspace=True,
                keep_default_na=False,
                low_memory=False,
                **options,
            )
        except pd.errors.ParserError as error:
            check_rows(text_rows(text, sep))
            line, cells = max(text_rows(text, sep), key=lambda row: (len(row[1]), row[0]))
            cause = "has spare separators" if len(cells) > width else "never closes its quote"
            raise ValueError(f"Line {line} {cause}. Mend or delete that line.") from error

    check_rows(body)
    sample = [{c[j] for _, c in body if j < len(c)} - gaps for j in range(width)]
    found = [set(map(marks_of, column)) for column in sample]
    plain = [j for j in range(width) if found[j] and "" not in found[j]]
    shown = set().union(*(found[j] for j in plain)) - {".,"}
    mark = decimal or (min(shown) if len(shown) == 1 else ".")
    settled = decimal or len(shown) == 1 or (sep == "," and not shown)
    end = re.escape(sep)
    padded = rf'[ "]*[0+][0-9]+[ "]*(?:[{end}\n]|$)'
    whole = [j for j in plain if not any(mark in cell for cell in sample[j])]
    if mark == sep:
        plain = []
    elif whole and (
        re.match(padded, text)
        or any(re.search((lead + padded).encode(), data) for lead in (end, "\n"))
    ):
        plain = [j for j in plain if j not in whole]  # Any of them may hold a 007.
    # Older parsers get the last digit wrong unless asked not to.
    is_old = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
    table = read(
        dtype={j: object for j in range(width) if j not in plain},
        na_values={j: list(gaps) for j in plain},
        decimal=mark if plain else ".",
        **({"float_precision": "round_trip"} if is_old else {}),
    )
    kinds = "if" if settled else "i"
    unsafe = [j for j in plain if table[j].dtype.kind not in kinds or table[j].abs().max() >= 1e15]
    if plain and table[plain].isna().all(axis=1).any():
        unsafe = plain  # Only the text tells a row of NA from a blank row.
    if unsafe:
        table[unsafe] = read(dtype=object)[unsafe]
    worded = [j for j in range(width) if j in unsafe or j not in plain]
    for j in worded:
        codes, texts = pd.factorize(table[j].to_numpy())
        stripped = [*map(str.strip, texts), ""]  # A gap has the code -1.
        if codes.min(initial=0) < 0 or stripped[:-1] != texts.tolist():
            table[j] = pd.Series(stripped, dtype=object).take(codes).reset_index(drop=True)
    if len(worded) == width:
        table = table[(table != "").any(axis=1)].reset_index(drop=True)
    last = table[fewest - 1]
    # pandas pads a short row without a word.
    if width > most or ("" in last.to_numpy() if fewest - 1 in worded else last.hasnans):
        check_rows(text_rows(text, sep))
    table.attrs["marks"] = shown
    return table


def _type_columns(
    table: pd.DataFrame,
    decimal: str | None,
    sep: str | None,
    gaps: frozenset[str],
    line_of: Callable[[int], int],
) -> str:
    """Turns the columns that hold only numbers into numbers. Returns the file's decimal mark."""
    shown = table.attrs.pop("marks", set())
    candidates = {}
    for j in table.columns[table.dtypes == "object"]:
        if not all(marks_of(str(cell)) or cell in gaps for cell in table[j].iloc[:HEAD_ROWS]):
            continue
        cells = filled(table[j], gaps)
        texts = [cell for cell in cells.tolist() if isinstance(cell, str)]
        fits = {mark for mark in decimal or ".," if all(map(NUMBER[mark].fullmatch, texts))}
        if fits and len(cells) and all(type(cell) in (str, int, float) for cell in cells.tolist()):
            candidates[j] = cells, texts, fits
            shown |= fits if len(fits) == 1 else set()
    usual = decimal or (min(shown) if len(shown) == 1 else None)
    for j, (cells, texts, fits) in candidates.items():
        if any(map(IDENTIFIER.fullmatch, texts)):
            continue
        mark = min(fits) if len(fits) == 1 else usual
        if mark is None:
            # 1.234 is an ordinary decimal, unless semicolons or other columns suggest otherwise.
            doubtful = ",." if sep == ";" or shown else ","
            if value := next((text for text in texts if set(text) & set(doubtful)), None):
                raise ValueError(
                    f"Line {line_of(cells.index[cells == value][0])}: {value!r} could be "
                    f"{to_float(value, '.'):g} or {to_float(value, ','):g}. "
                    "Pass decimal='.' for the first or decimal=',' for the second."
                )
        values = cells.map(lambda cell, mark=mark or ".": to_float(cell, mark))
        whole = len(values) == len(table) and ((values % 1 == 0) & (values.abs() < 1e15)).all()
        table[j] = values.astype("int64" if whole else float)
    return usual or "."


def _name_columns(table: pd.DataFrame, labels: list[str], notes: list[str]) -> pd.DataFrame:
    columns, taken, seen = {}, set(labels), set()
    for j, column in table.items():
        label = labels[j] if j < len(labels) else ""
        if column.dtype == object:
            column = column.where(column.to_numpy() != "", None).infer_objects()
        if not label and column.isna().all():
            continue
        name = (
            label if label and label not in seen else unused_name(label or f"column {j + 1}", taken)
        )
        if label in seen:
            notes.append(f"Column {j + 1} is also called {label!r}, so it is shown as {name!r}.")
        if label:
            seen.add(label)
        columns[name] = column
    return type(table)(columns, copy=False)
