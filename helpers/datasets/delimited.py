"""Splits the text of a CSV or TSV file into rows and cells."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from typing import TYPE_CHECKING

from .cells import marks_of
from .layout import HEAD_ROWS, Layout, Row, usual_width
from .limits import check_shape

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = "\t;,|"


def text_rows(text: str, sep: str) -> Iterator[Row]:
    """The rows that are not blank, without padding."""
    lines = (match[0] for match in re.finditer(".*\n?", text))
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [*map(str.strip, cells)]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} is too long, or opens a quote that never closes.") from error


def find_separator(text: str, decimal: str | None) -> str:
    """The separator that gives even rows and leaves the most digits in whole numbers."""
    lines = [line.strip() for line in text[:100_000].split("\n")[:HEAD_ROWS] if line.strip()]
    words = [line for line in lines if not marks_of(line) and any(map(str.isalnum, line))]
    if 0 < len(words) < len(lines) and not set("".join(words)) & set(SEPARATORS):
        rows = list(dropwhile(lambda line: not marks_of(line), lines))
        commas = {line.count(",") for line in rows}
        if decimal != "," and len(commas) == 1 and 0 not in commas:
            raise ValueError(
                f"Rows such as {rows[0]!r} could be one number under the name {words[0][:40]!r}, "
                "or several under a title. Pass sep=';' for one column, or sep=',' for several."
            )
        return "\t"  # One name over one column: its commas are inside the numbers.

    def score(sep: str) -> tuple[bool, int, int]:
        head = list(islice(text_rows(text, sep), HEAD_ROWS))
        if (width := usual_width(head)) <= 1:
            # Mostly short rows are a ragged table, if the first and some other row are split.
            split = [len(cells) > 1 for _, cells in head]
            return False, -1, any(split[:1]) and any(split[1:])
        even = sum(len(cells) == width for _, cells in head)
        numbers = "".join(cell for _, cells in head for cell in cells[:50] if marks_of(cell))
        return even == len(head), sum(map(str.isdigit, numbers)), even

    return max(SEPARATORS, key=score)


def parse(text: str, sep: str, layout: Layout, marks: str, gaps: frozenset[str]) -> pd.DataFrame:
    """The data rows. A column stays text unless pandas can convert it without changing a cell."""
    import pandas as pd

    check_shape(text.count("\n", 0, -1) + 2 - layout.start, layout.width)
    _check_rows(layout.body, layout)
    width = max(layout.width, *(len(cells) for _, cells in layout.body))
    data = text.encode()
    offset = sum(map(len, islice(io.BytesIO(data), layout.start - 1)))

    def read(numeric: list[int]) -> pd.DataFrame:
        (file := io.BytesIO(data)).seek(offset)
        # Before pandas 3.1 the last digit needs float_precision; from then on it only warns.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*float_precision")
            return pd.read_csv(
                file,
                sep=sep,
                names=range(width),
                dtype={j: object for j in range(width) if j not in numeric},
                na_values=dict.fromkeys(numeric, gaps),
                keep_default_na=False,
                skipinitialspace=True,
                decimal="," if numeric and marks == "," else ".",
                float_precision="round_trip",
                low_memory=False,
            )

    numeric = [] if marks == sep else _plain_columns(data, sep, layout, gaps)
    try:
        table = read(numeric)
    except pd.errors.ParserError as error:
        _check_rows(text_rows(text, sep), layout)
        line, cells = max(text_rows(text, sep), key=lambda row: (len(row[1]), row[0]))
        cause = "has spare separators" if len(cells) > width else "never closes its quote"
        raise ValueError(f"Line {line} {cause}. Mend or delete that line.") from error
    kinds = "if" if len(marks) == 1 or (sep == "," and not marks) else "i"  # Is 1.234 in doubt?
    exact = [j for j in numeric if table[j].dtype.kind in kinds and table[j].abs().max() < 1e15]
    if table[exact].isna().all(axis=1).any():
        exact = []  # Only the text tells a row of NA from a blank row.
    if exact != numeric:
        table = read(exact)
    for j in table.columns.difference(exact):
        if any(cell != cell.strip() for cell in set(table[j].to_numpy())):
            table[j] = table[j].str.strip()
    if not exact:
        table = table[(table != "").any(axis=1)].reset_index(drop=True)
    last = table[layout.width - 1]
    if width > layout.width or (last.hasnans if last.name in exact else "" in last.to_numpy()):
        _check_rows(text_rows(text, sep), layout)  # pandas pads a short row without a word.
    return table


def _plain_columns(data: bytes, sep: str, layout: Layout, gaps: frozenset[str]) -> list[int]:
    """The columns that start with numbers and cannot be hiding an id such as 007."""
    tops = [set(column) - gaps for column in layout.columns]
    numeric = [j for j, top in enumerate(tops) if top and all(map(marks_of, top))]
    whole = [j for j in numeric if not set("".join(tops[j])) & set(".,")]
    end = re.escape(sep)
    padded = rf'[ "]*[0+][0-9]+[ "]*(?:[{end}\n]|$)'.encode()
    # A search is much faster when it starts with one fixed character.
    searches = (re.search(lead + padded, data) for lead in (end.encode(), b"\n"))
    if whole and (re.match(padded, data) or any(searches)):
        return [j for j in numeric if j not in whole]
    return numeric


def _check_rows(rows: Iterable[Row], layout: Layout) -> None:
    """A row may end in spare separators, but may not be short or hold further values."""
    most = len(layout.names) or layout.width
    for line, cells in rows:
        if line >= layout.start and (len(cells) < layout.width or any(cells[most:])):
            raise ValueError(
                f"Line {line} has {len(cells)} cell(s) where the table has {most}: "
                f"{str(cells)[:80]}. Mend or delete that line, or pass sep= or header=."
            )
