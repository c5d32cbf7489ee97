"""Frees a cell's figures when the cell runs again: widgets otherwise live as long as the kernel."""

import gc
from collections.abc import Callable

from IPython import get_ipython

_made_by_cell: dict[str, list[tuple[str, Callable[[], None]]]] = {}


def close_when_cell_reruns(close: Callable[[], None]) -> None:
    shell = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}  # type: ignore[union-attr]
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier = _made_by_cell.get(cell, [])
    if earlier and earlier[0][0] != run:
        for _, close_earlier in earlier:
            close_earlier()
        earlier = []
        gc.collect()  # a figure is full of cycles, and dozens would pile up before Python looked
    _made_by_cell[cell] = [*earlier, (run, close)]
