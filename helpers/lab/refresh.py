"""Run a notebook and save it in the form that is committed: stills, and nothing that varies."""

from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from helpers.lab.course import CourseError
from helpers.lab.kernel import ThisPython
from helpers.lab.stills import MARK, WIDGET_VIEW, keep_stills

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def refresh(path: Path) -> bool:
    """Whether the file changed. On any failure it is left as it was."""
    before = path.read_bytes()
    try:
        notebook = nbformat.reads(before.decode(), as_version=4)
    except ValueError as error:
        raise CourseError(f"not a notebook: {error}") from error
    _execute(notebook, path.parent)
    keep_stills(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    for number, cell in enumerate(notebook.cells, start=1):
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", ()):
            if output.get("name") == "stderr":
                raise CourseError(f"cell {number} wrote to stderr:\n{output.text}")
            if WIDGET_VIEW in output.get("data", ()):
                raise CourseError(
                    f'cell {number} shows a widget that would reopen as "model not found": '
                    f"its output has no {MARK!r} metadata"
                )
    after = f"{nbformat.writes(notebook)}\n".encode()
    if path.read_bytes() != before:
        raise CourseError("the file was edited while it ran")
    if after != before:
        draft = path.with_name(f".{path.name}.draft")
        draft.write_bytes(after)
        draft.replace(path)
    return after != before


def _execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython()),
        resources={"metadata": {"path": str(folder)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,  # how prints are split into outputs depends on timing
    )
    try:
        client.execute(cleanup_kc=True)
    except (CellExecutionError, DeadKernelError) as error:
        raise CourseError(str(error)) from error
