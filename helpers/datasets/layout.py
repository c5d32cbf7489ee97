"""Finds a table's separator, header and first row of data from the top of its file."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise

from .cells import marks_of

HEAD_ROWS = 100
Row = tuple[int, list[str]]  # the line on which a row starts, and its cells


def text_rows(text: str, sep: str) -> Iterator[Row]:
    """The rows that are not blank."""
    reader = csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} is too long, or opens a quote that never closes.") from error


def head_of(text: str, sep: str) -> list[Row]:
    rows = islice(text_rows(text, sep), HEAD_ROWS)
    return [(line, [cell.strip() for cell in cells]) for line, cells in rows]


def usual_width(head: list[Row]) -> int:
    return Counter(len(cells) for _, cells in reversed(head)).most_common(1)[0][0]


def find_separator(text: str, decimal: str | None) -> str:
    """The separator that gives even rows and leaves the most digits in whole numbers."""
    lines = [line.strip() for line in text.split("\n", HEAD_ROWS)[:HEAD_ROWS] if line.strip()]
    words = [line for line in lines if not marks_of(line) and any(map(str.isalnum, line))]
    if words and len(words) < len(lines) and not set("".join(words)) & set(",;\t|"):
        rows = list(dropwhile(lambda line: not marks_of(line), lines))
        commas = {line.count(",") for line in rows}
        if decimal != "," and len(commas) == 1 and 0 not in commas:
            raise ValueError(
                f"Rows such as {rows[0]!r} could be one number under the name {words[0][:40]!r}, "
                "or several under a title. Pass sep=';' for one column, or sep=',' for several."
            )
        return "\t"  # One name over one column: its commas are inside the numbers.

    def score(sep: str) -> tuple[bool, int, int]:
        head = head_of(text, sep)
        if not head or (width := usual_width(head)) == 1:
            # Mostly short rows are a ragged table, if the first and some other row are split.
            split = [len(cells) > 1 for _, cells in head]
            return False, -1, any(split[:1]) and any(split[1:])
        even = sum(len(cells) == width for _, cells in head)
        numbers = "".join(
            cell for _, cells in head for cell in cells[:50] if marks_of(cell.strip())
        )
        return even == len(head), sum(map(str.isdigit, numbers)), even

    return max("\t;,|", key=score)


def find_header(head: list[Row], missing: frozenset[str]) -> tuple[Row | None, int]:
    """The row of column names, if there is one, and the line on which the data start."""
    lower = [cells for _, cells in head[len(head) // 2 :]]
    columns = [
        [cells[j] for cells in lower if j < len(cells) and cells[j]]
        for j in range(usual_width(head))
    ]
    present = [[cell for cell in column if cell not in missing] for column in columns]
    numeric = [
        j for j, c in enumerate(present) if 2 * sum(map(bool, map(marks_of, c))) >= len(c) > 0
    ]
    used = [j for j, column in enumerate(columns) if column]

    def measured(row: Row) -> list[str]:
        return [row[1][j] for j in numeric if j < len(row[1]) and row[1][j] not in missing]

    def numbers(row: Row) -> list[str]:
        return [cell for cell in measured(row) if marks_of(cell)]

    def is_title(row: Row) -> bool:
        cells = [row[1][j] for j in used if j < len(row[1])]
        # A column of row numbers often has no name.
        row_numbers_unnamed = len(cells) == len(used) > 1 and all(cells[1:])
        return 2 * sum(map(bool, cells)) <= len(used) and not row_numbers_unnamed

    def is_names(row: Row) -> bool:
        return len(numbers(row)) < len(measured(row))

    def counts_up(row: Row) -> bool:
        values = [int(cell) for cell in numbers(row) if cell.isdigit()]
        steps = {b - a for a, b in pairwise(values)}
        regular = len(values) == len(numeric) and len(steps) == 1 and min(steps) > 0
        return regular and (len(values) > 2 or values == [0, 1] or 1900 <= values[0] <= 2100)

    rows = [row for row in head if not is_title(row)] or head
    # Lines such as "Operator,Ada" or "Samples,30" may stand above the names.
    for i, row in enumerate(rows[1:20], 1):
        if len(numbers(row)) == 0 < len(measured(row)) and not marks_of(row[1][0]):
            above = rows[i - 1]
            narrower = sum(map(bool, above[1])) < sum(map(bool, row[1])) and above[1][0]
            is_data = numbers(above) and not is_names(above)
            apart = row[0] > above[0] + 1 and row[0] + 1 in dict(head)
            if len(numbers(above)) > 1:
                break  # Another table, not a title.
            if len(above[1]) < len(row[1]) or (not is_data and (narrower or apart)):
                rows = rows[i:]
                break
    while len(used) == 1 and len(rows) > 2 and is_names(rows[0]) and is_names(rows[1]):
        rows = rows[1:]  # Over a single column, only its place tells a title from the name.
    first, rest = rows[0], rows[1:]
    if not numeric or not rest:
        named = not numbers(first)
    elif is_names(first):
        named = True
        if not numbers(rest[0]) and len(measured(rest[0])) == len(numeric) > 1:
            raise ValueError(
                f"Lines {first[0]} and {rest[0][0]} both look like column names "
                f"({measured(first)[0]!r}, {measured(rest[0])[0]!r}). "
                f"Choose with header={first[0]} or header={rest[0][0]}."
            )
        if not all(cell.isdigit() for cell in numbers(first)):
            raise _names_or_data(first)
    elif counts_up(first) and not counts_up(rest[0]):
        raise _names_or_data(first)
    else:
        named = False
    if named:
        return first, first[0] + 1
    sparse = (row[0] for row in head if numbers(row) and len(row[1]) == len(columns))
    return None, min(first[0], next(sparse, first[0]))


def _names_or_data(row: Row) -> ValueError:
    return ValueError(
        f"Line {row[0]} ({', '.join(row[1][:5])}) could be column names or data. "
        f"Pass header={row[0]} for names, or header=False for data."
    )
