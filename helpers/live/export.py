"""Pictures of a live figure: the still in a saved notebook, and files for slides and exams."""

import io
import textwrap
from collections.abc import Iterable, Sequence

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox
from PIL import Image

from .readout import INK, Matrix, Note, Number
from .scene import Scene

MARGIN = 3.1  # inches to the right of the figure, for the read-out
# A date in the file would make two saves of one picture differ.
UNDATED = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
GIF_FRAME_MS = 70


def _write_margin(fig: Figure, rows: Sequence[Number | Note]) -> list[Artist]:
    width, height = fig.get_size_inches()
    left, right = width + 0.15, width + MARGIN - 0.15
    lines = [
        textwrap.wrap(row.text, 27 if row.strong else 31) if isinstance(row, Note) else row.cells()
        for row in rows
    ]
    pitch = min(0.25, (height - 0.4) / max(1, sum(len(block) + 0.35 for block in lines)))
    artists: list[Artist] = []

    def write(x: float, y: float, text: str, colour: str, **style: str) -> None:
        look = {"size": min(12, pitch * 60), "va": "center", "parse_math": False, **style}
        artists.append(fig.text(x / width, y / height, text, color=colour, **look))  # type: ignore[arg-type]

    top = height - 0.2
    for row, block in zip(rows, lines, strict=True):
        ys = [top - pitch * (i + 0.5) for i in range(len(block))]
        bottom = top - pitch * len(block)
        if isinstance(row, Note):
            for y, line in zip(ys, block, strict=True):
                write(left, y, str(line), row.colour, weight="bold" if row.strong else "normal")
        elif isinstance(row, Matrix):
            write(left, (top + bottom) / 2, row.label, row.colour)
            column = 0.1 * max(len(cell) for cells in block for cell in cells) + 0.2
            for y, cells in zip(ys, block, strict=True):
                for i, cell in enumerate(reversed(cells)):
                    write(right - 0.1 - i * column, y, cell, INK, ha="right")
            for x, serif in ((right - column * len(block[0]) - 0.05, 0.05), (right, -0.05)):
                xs = [edge / width for edge in (x + serif, x, x, x + serif)]
                ys = [edge / height for edge in (top, top, bottom, bottom)]
                artists.append(fig.add_artist(Line2D(xs, ys, color=INK, lw=1, clip_on=False)))
        else:
            write(left, ys[0], row.label, row.colour)
            write(right, ys[0], row.text(), INK, ha="right")
        top = bottom - 0.35 * pitch
    return artists


def picture(scene: Scene, rows: Sequence[Number | Note], kind: str, dpi: float) -> bytes:
    """The figure as a "png", "svg" or "pdf" file, with any `rows` written beside it."""
    file = io.BytesIO()
    with scene.flattened() as fig:
        width, height = fig.get_size_inches()
        margin = _write_margin(fig, rows)
        page = Bbox.from_bounds(0, 0, width + (MARGIN if rows else 0), height)
        try:
            fig.savefig(file, format=kind, dpi=dpi, bbox_inches=page, metadata=UNDATED[kind])
        finally:
            for artist in margin:
                artist.remove()
    return file.getvalue()


def gif(pngs: Iterable[bytes]) -> bytes:
    """An endless animation that rests on its last frame."""
    frames = [Image.open(io.BytesIO(png)).convert("RGB").quantize() for png in pngs]
    durations = [GIF_FRAME_MS] * (len(frames) - 1) + [1500]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
