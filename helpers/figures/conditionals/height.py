"""Figure 4b: each measurement that becomes known narrows the conditional of height."""

import numpy as np
from ipywidgets import Checkbox

from ...datasets import body
from ...live import LiveFigure, Number, Shown, live
from ...models.gaussian import Gaussian
from ...models.linear_gaussian import LinearGaussian
from ..marks import dots, line
from ..style import CONDITIONAL, MUTED, TRUTH, slider
from .height_panels import HeightPanels

MEASUREMENTS = {
    "weight": "weight",
    "shoulders": "shoulder width",
    "wrist": "wrist girth",
    "waist": "waist girth",
    "thigh": "thigh girth",
}
PREDICTIONS = np.array([148.0, 202.0])  # cm


def _knowing(*names: str) -> dict[str, bool]:
    return {name: name in names for name in MEASUREMENTS}


def predict_height() -> LiveFigure:
    """Controls: weight, shoulders, wrist, waist and thigh (known or not), and person, from 1.

    Its model is the conditional of that person's height.
    """
    X = body().select("height", *MEASUREMENTS.values()).X
    heights, joint = X[:, 0], Gaussian.fit(X)
    marginal = joint.marginal([0])
    panels = HeightPanels(marginal, tuple(PREDICTIONS), "predicted height (cm)")
    ax = panels.ax
    ax.plot(PREDICTIONS, PREDICTIONS, color=CONDITIONAL, linewidth=1.5)
    (band,) = ax.fill(
        [], [], color=CONDITIONAL, alpha=0.12, linewidth=0, animated=True, label="prediction ± 2σ"
    )
    cloud = dots(ax, alpha=0.5, size=4)
    chosen = dots(ax, TRUTH, size=9, alpha=1, zorder=12)
    truths = [line(panel, TRUTH, linewidth=1.3, linestyle="--") for panel in (ax, panels.side)]
    truths[0].set_label("this person")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderpad=0, columnspacing=1.2)

    @live(
        panels.fig,
        hint="Tick the measurements that you know. Each dot is a person; the slider picks one.",
        description="True against predicted height for 507 people, beside the marginal density "
        "of height and the conditional density for one of them.",
        presets={"None": _knowing(), "All five": _knowing(*MEASUREMENTS)},
        **{
            name: Checkbox(name == "weight", description=f"{column.capitalize()}, ρ = {rho:.2f}")
            for (name, column), rho in zip(
                MEASUREMENTS.items(), joint.correlation[0, 1:], strict=True
            )
        },
        person=slider("No.", 5, 1, len(X), step=1),
    )
    def prediction(person: int, **ticked: bool) -> Shown:
        known = [i for i, name in enumerate(MEASUREMENTS, start=1) if ticked[name]]
        row = person - 1
        conditional, predicted = marginal, np.full(len(X), marginal.mean)
        if known:
            model = LinearGaussian.from_joint(joint.marginal([*known, 0]), range(len(known)))
            conditional = model.likelihood(X[row, known])
            predicted = X[:, known] @ model.A[0] + model.b
        reach = 2 * conditional.std[0]
        corners = PREDICTIONS[[0, 1, 1, 0]]
        band.set_xy(np.column_stack([corners, corners + reach * np.array([-1, -1, 1, 1])]))
        cloud.set_data(predicted, heights)
        chosen.set_data([predicted[row]], [heights[row]])
        truths[0].set_data([predicted[row], PREDICTIONS[1]], heights[[row, row]])
        truths[1].set_data(panels.side.get_xlim(), heights[[row, row]])
        return Shown(
            Number("True height", heights[row], ".1f", "cm"),
            *panels.show(predicted[row], conditional),
            Number("Inside the band", np.mean(abs(heights - predicted) < reach), ".1%", "", MUTED),
            model=conditional,
        )

    return prediction
