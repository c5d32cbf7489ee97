"""Figure 7a: k-means half a step at a time, on groups that can be stretched."""

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array

from ...live import Clock, Handle, LiveFigure, Note, Number, Shown, Values, live
from ...models.kmeans import KMeansFit, kmeans, kmeans_cost
from ..cells import cells
from ..marks import blend, coloured_dots, label, line
from ..motion import between, half_step
from ..style import COMPONENTS, MUTED, figure, slider

K, EACH = 3, 50
COLOURS = COMPONENTS[:K]
GROUPS = np.repeat(np.arange(K), EACH)
MIDDLES = np.array([[-0.1, 3], [0.15, 0], [-0.05, -3]])
START = [(-4, 2), (-2, -0.5), (2.6, -1.8)]
REMARKS = {
    "Start": "Each point has the colour of its nearest centre.",
    "Move": "Each centre moves to the mean of its own points.",
    "Assign": "Each point changes to its nearest centre.",
    "Done": "No point changed colour, so nothing will move again.",
}


def stretched_groups(stretch: float) -> np.ndarray:
    """Three round groups, widened and flattened until each is `stretch` times as wide as tall."""
    noise = np.random.default_rng(5).standard_normal((K * EACH, 2))
    return (MIDDLES[GROUPS] + 0.4 * noise) * stretch ** np.array([0.8, -0.2])


def _group_means(X: np.ndarray) -> np.ndarray:
    return X.reshape(K, EACH, 2).mean(axis=1)


def kmeans_steps() -> LiveFigure:
    """Controls: time (in half-steps), stretch, start. Its model is the whole run, a KMeansFit."""
    fig, ax = figure(xlim=(-7.6, 7.6), ylim=(-4.7, 4.7), aspect="equal", xlabel="x₁", ylabel="x₂")
    ax.set(xticks=range(-6, 7, 2), yticks=range(-4, 5, 2))
    regions = PolyCollection([], facecolors=to_rgba_array(COLOURS, 0.08), edgecolors=MUTED)
    regions.set(animated=True, linewidth=1.2, zorder=0)
    ax.add_collection(regions, autolim=False)
    spokes = [line(ax, colour, linewidth=0.7, alpha=0.3, zorder=0.5) for colour in COLOURS]
    trails = [line(ax, colour, linewidth=1.6, linestyle=":") for colour in COLOURS]
    points = coloured_dots(ax)
    rings = ax.scatter([], [], s=130, zorder=5, animated=True)
    rings.set(facecolor="white", edgecolor=COLOURS, linewidth=3)
    title = label(ax, ha="left", size=15, weight="bold", transform=ax.transAxes)
    title.set_position((0.02, 0.95))
    clock = Clock(2)
    handles = Handle(ax, START, "Starting centre", colour=COLOURS)
    fit: KMeansFit
    accepted = handles.value

    def link(values: Values, changed: set[str]) -> Values:
        nonlocal fit, accepted
        if changed == {"time"}:
            return {}
        if len(values["start"]) != K:
            handles.value = accepted
            raise ValueError(f"start must hold {K} centres, not {len(values['start'])}.")
        accepted = values["start"]
        fit = kmeans(stretched_groups(values["stretch"]), K, start=accepted)
        clock.pause()
        clock.max = 2 * (len(fit.trace) - 1)
        if "time" in changed:
            return {"time": min(values["time"], clock.max)}
        return {"time": clock.max if "stretch" in changed else 0}

    @live(
        fig,
        hint="Drag the starting centres and press Step. Then stretch the data.",
        description="k-means moves three centres and recolours the points in their cells, in turn.",
        presets={
            "Round": {"stretch": 1},
            "Long": {"stretch": 10},
            "Start at the true means": lambda values: {
                "start": _group_means(stretched_groups(values["stretch"]))
            },
        },
        link=link,
        time=clock,
        stretch=slider("Stretch", 1, 1, 10, 0.1),
        start=handles,
    )
    def stepping(time: float, stretch: float, start: np.ndarray) -> Shown:
        X = stretched_groups(stretch)
        index, progress = half_step(time)
        done, assigning = divmod(index, 2)
        old, new = fit.trace[done : done + 2]
        centres = new.centres if assigning else between(old.centres, new.centres, progress)
        switched = progress * assigning
        labels = new.labels if switched > 0.5 else old.labels
        shares = between(np.eye(K)[old.labels], np.eye(K)[new.labels], switched)

        regions.set_verts(cells(ax, centres))
        points.set_offsets(X)
        points.set_facecolor(blend(shares, COLOURS))  # type: ignore[arg-type]
        rings.set_offsets(centres)
        path = np.array([*(step.centres for step in fit.trace[: done + 1]), centres])
        for k, centre in enumerate(centres):
            own = X[labels == k]
            ends = np.broadcast_arrays(own, centre, np.full(2, np.nan))
            spokes[k].set_data(*np.stack(ends, axis=1).reshape(-1, 2).T)
            trails[k].set_data(*path[:, k].T)
        phase = {0: "Start", clock.max: "Done"}.get(time, "Assign" if assigning else "Move")
        title.set_text(phase)
        return Shown(
            Number("Iteration", done + (time > 0), ".0f"),
            Number("Cost", kmeans_cost(X, centres, labels), ".0f"),
            Number("True groups' cost", kmeans_cost(X, _group_means(X), GROUPS), ".0f"),
            Note(REMARKS[phase]),
            model=fit,
        )

    return stepping
