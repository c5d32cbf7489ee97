"""The largest tables that are read."""

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MAX_WORKBOOK_CELLS = 5_000_000
MAX_WORKBOOK_BYTES = 300_000_000  # unpacked
USE_CSV = "Save it as CSV instead."


def check_limit(count: int, limit: int, unit: str, fix: str = "Use a part of it.") -> None:
    if count > limit:
        raise ValueError(f"The table is over the limit of {limit:,} {unit}. {fix}")


def check_shape(rows: int, columns: int) -> None:
    check_limit(rows, MAX_ROWS, "rows")
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows * columns, MAX_CELLS, "cells")
