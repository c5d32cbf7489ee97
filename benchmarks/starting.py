"""Times each notebook's first cell and Run All in a fresh kernel, beside a bare import."""

import time
from pathlib import Path

import nbformat
from jupyter_client.manager import run_kernel

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
BARE_IMPORT = "import numpy, matplotlib.pyplot, ipywidgets"
RESIDENT = "__import__('psutil').Process().memory_info().rss"
REPEATS = 3


def run_once(cells: list[str]) -> tuple[float, float, float]:
    """Seconds for the first cell and for all, then the kernel's megabytes."""
    with run_kernel(cwd=NOTEBOOKS, extra_arguments=["--log-level=ERROR"]) as kernel:

        def execute(code: str, **options: object) -> dict:
            reply = kernel.execute_interactive(code, output_hook=lambda _: None, **options)
            assert reply["content"]["status"] == "ok", reply["content"]
            return reply["content"]

        execute("pass")
        start, ends = time.perf_counter(), []
        for cell in cells:
            execute(cell)
            ends.append(time.perf_counter() - start)
        memory = execute("", user_expressions={"rss": RESIDENT})["user_expressions"]["rss"]
    return ends[0], ends[-1], int(memory["data"]["text/plain"]) / 1e6


def best(cells: list[str]) -> list[float]:
    return [min(column) for column in zip(*(run_once(cells) for _ in range(REPEATS)), strict=True)]


def main() -> None:
    bare = best([BARE_IMPORT])[0]
    print(f"Bare import: {bare:.2f} s\n")
    print("| notebook | first cell, × import | Run All, × import | kernel, MB |\n|---|---|---|---|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        first, everything, memory = best([c.source for c in cells if c.cell_type == "code"])
        row = f"{first / bare:.2f} | {everything / bare:.1f} | {memory:.0f}"
        print(f"| {path.stem} | {row} |", flush=True)


if __name__ == "__main__":
    main()
