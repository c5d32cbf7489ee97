"""Splits a matplotlib figure into a background that stays put and the artists that move."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.transforms import Affine2D

from .recorder import NeedsAgg, Recorder

Recording = tuple[list[dict[str, Any]], list[bytes]]

# JupyterLab 4.6 runs widget callbacks on a second thread. This is the lock that matplotlib holds
# while it draws any figure, so it also keeps a frame apart from a student's own plot.
LOCK = Figure._render_lock  # type: ignore[attr-defined]

AGG_ZOOM = 2  # what the canvas cannot paint must still be sharp on a projector


class _RecordingCanvas(FigureCanvasBase):
    """Makes matplotlib lay the figure out with the recorder's measurements of text."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        self.recorder = Recorder(figure.bbox.width, figure.bbox.height, figure.dpi)

    def get_renderer(self) -> Recorder:
        return self.recorder


def _draw_image(image: AxesImage, renderer: RendererBase) -> None:
    if isinstance(renderer, Recorder):
        renderer.draw_grid(image)
    else:
        type(image).draw(image, renderer)


class Scene:
    """The two layers of a figure. An artist moves if it has `animated=True`."""

    def __init__(self, fig: Figure) -> None:
        self.fig = fig
        self.version = 0
        self.background: Recording = ([], [])
        self._recorder = _RecordingCanvas(fig).recorder
        # The layout runs once per background, so that an export has the axes where the canvas does.
        self._layout = fig.get_layout_engine()
        fig.set_layout_engine(None)
        for legend in fig.legends:  # or it would follow the edge of a still's wider page
            anchor = legend.get_bbox_to_anchor().transformed(fig.transFigure.inverted())
            legend.set_bbox_to_anchor(anchor, fig.transFigure)
        fig.stale = True

    def moving_artists(self) -> list[Artist]:
        parents = [self.fig, *(ax for ax in self.fig.axes if ax.get_visible())]
        return [
            artist
            for parent in parents
            for artist in sorted(
                filter(Artist.get_animated, parent.get_children()), key=Artist.get_zorder
            )
        ]

    def record(self) -> Recording:
        """Record the moving artists, after the background if anything in it has changed."""
        moving = self.moving_artists()
        if self.fig.stale:  # matplotlib marks it for every change but those to animated artists
            for artist in moving:
                artist.set_in_layout(False)
            if self._layout:
                self._layout.execute(self.fig)
            self.background = self._record([self.fig])
            self.version += 1
        recording = self._record(moving)
        self.fig.stale = False
        return recording

    @contextmanager
    def flattened(self) -> Iterator[Figure]:
        """The figure as one picture for `savefig`, with the moving artists on top."""
        moving = [(artist, artist.get_zorder()) for artist in self.moving_artists()]
        stale = self.fig.stale
        for artist, order in moving:
            artist.set(animated=False, zorder=order + 1000)
        try:
            yield self.fig
        finally:
            for artist, order in moving:
                artist.set(animated=True, zorder=order)
            self.fig.stale = stale

    def _record(self, artists: list[Artist]) -> Recording:
        recorder = self._recorder
        recorder.clear()
        with self._images_unresampled():
            for artist in artists:
                steps_before = len(recorder.steps)
                try:
                    artist.draw(recorder)
                except NeedsAgg:
                    del recorder.steps[steps_before:]
                    self._record_through_agg(artist)
        return recorder.take()

    @contextmanager
    def _images_unresampled(self) -> Iterator[None]:
        images: list[Any] = [image for ax in self.fig.axes for image in ax.images]
        for image in images:
            image.draw = partial(_draw_image, image)
        try:
            yield
        finally:
            for image in images:
                del image.draw

    def _record_through_agg(self, artist: Artist) -> None:
        dpi = self.fig.dpi
        self.fig.dpi = dpi * AGG_ZOOM
        try:
            agg = RendererAgg(int(self.fig.bbox.width), int(self.fig.bbox.height), self.fig.dpi)
            artist.draw(agg)
        finally:
            self.fig.dpi = dpi
        rgba = np.asarray(agg.buffer_rgba())[::-1]
        rows, columns = (np.flatnonzero(rgba[..., 3].any(axis=axis)) for axis in (1, 0))
        if len(rows):
            inked = rgba[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            place = Affine2D().translate(columns[0], rows[0]).scale(1 / AGG_ZOOM)
            self._recorder.add_pixels(inked, place, smooth=True)
