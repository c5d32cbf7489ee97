"""A matplotlib renderer that writes down what to paint, for a browser canvas to replay."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont, get_font, weight_dict
from matplotlib.ft2font import LoadFlags
from matplotlib.image import AxesImage
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

ANCHORS = {"left": 0.0, "center": 0.5, "right": 1.0}
CAPS = {"butt": "butt", "round": "round", "projecting": "square"}
ASCENT, DESCENT = 0.76, 0.21  # of DejaVu Sans, in em


class NeedsAgg(Exception):
    """The artist uses a feature that the canvas cannot paint."""


class HaloText(Text):
    """Text with a white edge, legible over marks. The browser strokes it, which costs no time."""

    def draw(self, renderer: RendererBase) -> None:
        recorded = isinstance(renderer, Recorder)
        self.set_path_effects([] if recorded else [withStroke(linewidth=3, foreground="white")])
        super().draw(renderer)


@cache
def _advance(font_file: str, character: str) -> float:
    """A character's width in em. One that the font lacks, as in Chinese, is a full em wide."""
    font = get_font(font_file)
    if not font.get_char_index(ord(character)):
        return 1.0
    font.set_size(100, 72)
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


class Recorder(RendererBase):
    """Collects drawing steps in figure pixels, y upwards.

    A step is a small dict. Its arrays are (start, stop) slices of one float32 buffer.
    """

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self.clear()

    def clear(self) -> None:
        self.steps: list[dict[str, Any]] = []
        self._images: list[bytes] = []
        self._arrays: list[np.ndarray] = [np.empty(0)]
        self._length = 0

    def take(self) -> tuple[list[dict[str, Any]], list[bytes]]:
        """Hand over the steps and their buffers (the numbers, then each image), and start anew."""
        numbers = np.concatenate(self._arrays).clip(-1e7, 1e7).astype("<f4")
        recording = self.steps, [numbers.tobytes(), *self._images]
        self.clear()
        return recording

    def _pack(self, values: Any) -> tuple[int, int]:
        flat = np.asarray(values, dtype=float).ravel()
        self._arrays.append(flat)
        self._length += flat.size
        return self._length - flat.size, self._length

    def _outlines(self, paths: list[Any], vertices: np.ndarray) -> dict[str, Any]:
        ends = np.cumsum([len(path.vertices) for path in paths])
        outlines = {"xy": self._pack(vertices), "ends": self._pack(ends)}
        if any(path.codes is not None for path in paths):
            lines = np.full(ends[-1], Path.LINETO)
            codes = [lines[: len(p.vertices)] if p.codes is None else p.codes for p in paths]
            outlines["codes"] = self._pack(np.concatenate(codes))
        return outlines

    def _clip(self, box: Any, path: Any = None, transform: Any = None) -> dict[str, Any]:
        clip: dict[str, Any] = {}
        if box is not None:
            clip["box"] = box.get_points().ravel().tolist()
        if path is not None:
            clip["mask"] = self._outlines([path], transform.transform(path.vertices))
        return clip

    def _add_paths(
        self,
        gc: GraphicsContextBase,
        outlines: dict[str, Any],
        fills: Any,
        strokes: Any,
        widths: Any,
        dashes: Any,
        offsets: Any = (),
    ) -> None:
        """As in a matplotlib collection, every list is cycled to the length of the longest."""
        if gc.get_hatch() or gc.get_sketch_params():
            raise NeedsAgg
        scale = self.dpi / 72
        self.steps.append(
            {
                **outlines,
                **self._clip(gc.get_clip_rectangle(), *gc.get_clip_path()),
                "at": self._pack(offsets),
                "fills": self._pack(fills),
                "strokes": self._pack(strokes),
                "widths": self._pack(np.multiply(widths, scale)),
                "dashes": [
                    [] if pattern is None else [float(x) * scale for x in (start, *pattern)]
                    for start, pattern in dashes
                ],
                "cap": CAPS[gc.get_capstyle()],
                "join": gc.get_joinstyle(),
            }
        )

    def _add_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, face: Any, at: Any = ()
    ) -> None:
        if face is not None and (len(face) == 3 or gc.get_forced_alpha()):
            face = (*face[:3], gc.get_alpha())
        outlines = self._outlines([path], transform.transform(path.vertices))
        fills = () if face is None else face
        self._add_paths(
            gc, outlines, fills, gc.get_rgb(), gc.get_linewidth(), [gc.get_dashes()], at
        )

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        self._add_path(gc, path, transform, rgbFace)

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        if len(path.vertices):
            self._add_path(gc, marker_path, marker_trans, rgbFace, trans.transform(path.vertices))

    def draw_path_collection(  # type: ignore[override]
        self,
        gc: Any,
        master: Any,
        paths: Any,
        transforms: Any,
        offsets: Any,
        offset_transform: Any,
        fills: Any,
        strokes: Any,
        widths: Any,
        dashes: Any,
        *unused: Any,
        **also_unused: Any,
    ) -> None:
        if not len(paths):
            return
        if len(transforms):
            count = max(len(paths), len(transforms))
            paths = [paths[i % len(paths)] for i in range(count)]
        vertices = np.concatenate([path.vertices for path in paths])
        if len(transforms):
            owner = np.repeat(np.arange(count) % len(transforms), [len(p.vertices) for p in paths])
            matrices = np.asarray(transforms)[owner]
            vertices = np.einsum("nij,nj->ni", matrices[:, :2, :2], vertices) + matrices[:, :2, 2]
        at = offset_transform.transform(np.ma.filled(offsets, np.nan)) if len(offsets) else ()
        outlines = self._outlines(paths, master.transform(vertices))
        self._add_paths(gc, outlines, fills, strokes, widths if len(widths) else 1, dashes, at)

    def draw_text(
        self,
        gc: Any,
        x: Any,
        y: Any,
        s: str,
        prop: Any,
        angle: Any,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        weight = prop.get_weight()
        self.steps.append(
            {
                **self._clip(gc.get_clip_rectangle(), *gc.get_clip_path()),
                "text": s,
                "origin": [float(x), float(y), float(angle)],
                "width": self.get_text_width_height_descent(s, prop, False)[0],
                "anchor": ANCHORS[mtext.get_horizontalalignment()] if mtext else 0.5,
                "size": self.points_to_pixels(prop.get_size_in_points()),
                "style": f"{prop.get_style()} {weight_dict.get(weight, weight)}",
                "family": get_font(findfont(prop)).family_name,
                "colour": to_hex(gc.get_rgb(), keep_alpha=True),
                "halo": isinstance(mtext, HaloText) and self.points_to_pixels(3),
            }
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        size, font_file = self.points_to_pixels(prop.get_size_in_points()), findfont(prop)
        width = sum(_advance(font_file, character) for character in s)
        return width * size, (ASCENT + DESCENT) * size, DESCENT * size

    def add_pixels(self, rgba: np.ndarray, to_figure: Transform, smooth: bool, **clip: Any) -> None:
        """Paint an (h, w, 4) byte image whose (column, row) corners `to_figure` places."""
        self._images.append(np.ascontiguousarray(rgba).tobytes())
        self.steps.append(
            {
                **self._clip(**{"box": None, **clip}),
                "image": len(self._images),
                "columns": rgba.shape[1],
                "matrix": to_figure.get_matrix()[:2].T.ravel().tolist(),
                "smooth": smooth,
            }
        )

    def draw_grid(self, image: AxesImage) -> None:
        """An `imshow` at its own resolution: enlarging it is far quicker in the browser."""
        transform, values = image.get_transform(), image.get_array()
        if not transform.is_affine or isinstance(image.get_alpha(), np.ndarray):
            raise NeedsAgg
        if not image.get_visible() or values is None or not values.size:
            return
        rgba = np.array(image.to_rgba(values, bytes=True))
        if (alpha := image.get_alpha()) is not None:
            rgba[..., 3] = rgba[..., 3] * alpha
        left, right, start, stop = image.get_extent()
        if image.origin == "upper":
            start, stop = stop, start
        rows, columns = rgba.shape[:2]
        cells = Affine2D().scale((right - left) / columns, (stop - start) / rows)
        smooth = image.get_interpolation() not in ("auto", "antialiased", "nearest", "none")
        box = image.axes.bbox if image.axes and image.get_clip_on() else None
        self.add_pixels(rgba, cells.translate(left, start) + transform, smooth, box=box)

    def _needs_agg(self, *args: Any, **kwargs: Any) -> None:
        raise NeedsAgg

    draw_image = draw_gouraud_triangles = draw_tex = start_filter = _needs_agg

    def option_image_nocomposite(self) -> bool:
        return True

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72
