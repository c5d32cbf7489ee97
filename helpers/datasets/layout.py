"""Tells titles, column names and data apart, in the first rows of a table."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from .cells import marks_of
from .limits import check_shape

HEAD_ROWS = 100
Row = tuple[int, list[str]]  # the line on which a row starts, and its cells


class Layout(NamedTuple):
    titles: list[Row]
    names: list[str]  # empty if there is no header
    body: list[Row]  # the first rows of data
    width: int  # the cells that every row must have

    @property
    def start(self) -> int:
        return self.body[0][0]

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return _columns(self.body)


def usual_width(rows: list[Row]) -> int:
    counts = Counter(len(cells) for _, cells in reversed(rows))
    return max(counts, key=counts.__getitem__, default=0)


def find_layout(head: list[Row], header: int | None, gaps: frozenset[str]) -> Layout:
    """`header` is the line of the names, False if there are none, or None to look for them."""
    if not head:
        raise ValueError("The file is empty.")
    check_shape(0, width := usual_width(head))
    if header is None:
        first, named = _find_header(head, gaps)
    elif header is False:
        first, named = next(line for line, cells in head if len(cells) == width), False
    elif header in dict(head):
        first, named = header, True
    else:
        raise ValueError(
            f"header={header!r} is not a filled line among the first {HEAD_ROWS}. "
            "Give the line of the column names, counted from 1, or False if there are none."
        )
    names = dict(head)[first] if named else []
    body = [row for row in head if row[0] >= first + named]
    if not body:
        raise ValueError(f"The file has no rows of data below line {first}.")
    width = max((j + 1 for j, name in enumerate(names) if name), default=usual_width(body))
    return Layout([row for row in head if row[0] < first], names, body, width)


class _Tally(NamedTuple):
    """What one row holds in the table's columns."""

    line: int
    share: float  # of the columns that it fills
    numbers: list[str]  # in the columns of numbers
    has_words: bool  # in those columns too

    @property
    def is_data(self) -> bool:
        # One number beside empty cells may be a title such as "Samples,30".
        return len(self.numbers) > (0 if self.share == 1 else 1)


def _find_header(head: list[Row], gaps: frozenset[str]) -> tuple[int, bool]:
    """The table's first line, and whether it holds names: words above the columns of numbers."""
    width, tallies = usual_width(head), list(_tally(head, gaps))
    rows = [row for row in tallies if row.share > 0.5] or tallies
    if above := [row for row in takewhile(lambda row: not row.is_data, rows) if row.has_words]:
        fullest = max(row.share for row in above)
        *others, last = [row.line for row in above if row.share == fullest]
        # A blank line sets titles apart. Over a single column, they need none.
        is_apart = last - 1 not in dict(head) or (width == 1 and dict(head)[last][0][0].isalpha())
        if others and not is_apart:
            raise ValueError(
                f"Lines {others[-1]} and {last} both look like column names. "
                f"Choose with header={others[-1]} or header={last}."
            )
        return last, True
    first, *rest = rows
    if not any(row.numbers for row in rest):
        return first.line, not first.numbers
    doubtful = [row.line for row in rows[:20] if row.has_words and not row.numbers]
    if first.has_words or (_counts_up(first) and not any(map(_counts_up, rest))):
        doubtful.append(first.line)
    if doubtful:
        raise ValueError(
            f"Line {doubtful[0]} ({', '.join(dict(head)[doubtful[0]][:5])}) could be column names "
            f"or data. Pass header={doubtful[0]} for names, or header=False for data."
        )
    sparse = [row.line for row in tallies if row.numbers and len(dict(head)[row.line]) == width]
    return min([first.line, *sparse]), False


def _tally(head: list[Row], gaps: frozenset[str]) -> Iterator[_Tally]:
    columns = _columns(head[len(head) // 2 :])[: usual_width(head)]  # Titles are in the top half.
    used = [j for j, column in enumerate(columns) if any(column)]
    numeric = [j for j in used if _mostly_numbers([c for c in columns[j] if c not in gaps])]
    for line, cells in head:
        filled = [j < len(cells) and cells[j] != "" for j in used]
        # A column of row numbers often has no name.
        share = 1 if len(used) > 1 and all(filled[1:]) else sum(filled) / max(len(used), 1)
        values = [cells[j] for j in numeric if j < len(cells) and cells[j] not in gaps]
        numbers = [value for value in values if marks_of(value)]
        yield _Tally(line, share, numbers, len(numbers) < len(values))


def _columns(rows: list[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*(cells for _, cells in rows), fillvalue=""))


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(bool(marks_of(cell)) for cell in cells) >= len(cells) > 0


def _counts_up(row: _Tally) -> bool:
    """Whether its numbers could be names, as years, wavelengths and 0, 1, 2 often are."""
    values = [int(number) for number in row.numbers if number.isdigit()]
    rising = len(values) == len(row.numbers) > 1 and all(a < b for a, b in pairwise(values))
    return rising and (len(values) > 2 or values == [0, 1] or 1900 <= values[0] <= 2100)
