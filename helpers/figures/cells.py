"""The cells of k-means: the part of the plane that is nearest to each centre."""

import numpy as np
from matplotlib.axes import Axes


def _nearer_part(corners: list[complex], own: complex, other: complex) -> list[complex]:
    """Cut a convex polygon along the line halfway between two centres."""
    kept = []
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        lead_a, lead_b = (abs(p - other) ** 2 - abs(p - own) ** 2 for p in (a, b))
        if lead_a >= 0:
            kept.append(a)
        if lead_a * lead_b < 0:
            kept.append(a + (b - a) * lead_a / (lead_a - lead_b))
    return kept


def cells(ax: Axes, centres: np.ndarray) -> list[np.ndarray]:
    """A polygon for each centre. Its outer edges lie beyond the axes, so only borders show."""
    (left, right), (low, high) = np.array([ax.get_xlim(), ax.get_ylim()]) + np.array([-1, 1])
    frame = [complex(*p) for p in ((left, low), (right, low), (right, high), (left, high))]
    sites = [complex(*centre) for centre in centres]
    polygons = []
    for own in sites:
        corners = frame
        for other in sites:
            corners = _nearer_part(corners, own, other)
        polygons.append(np.array([(p.real, p.imag) for p in corners]))
    return polygons
