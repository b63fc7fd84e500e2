"""Figures and controls that several chapters use."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from energylib.plots.theme import MODEL_COLORS


def add_slider(
    figure: go.Figure, steps: Mapping[Any, Sequence[Any]], label: str, start: Any = None
) -> go.Figure:
    """Add a slider that shows one set of traces at a time, and return the figure.

    ``steps`` maps each position's name to its traces; ``start`` names the first one shown. Traces
    already in the figure always show. Fix the axes' ranges, so that only the data moves.
    """
    names, always = list(steps), [True] * len(figure.data)
    active = 0 if start is None else names.index(start)
    owners = [name for name in names for _ in steps[name]]
    for name in names:
        for trace in steps[name]:
            figure.add_trace(trace).data[-1].visible = bool(name == names[active])
    positions = [
        {"label": str(name), "method": "restyle", "args": [{"visible": always + shown}]}
        for name in names
        for shown in [[bool(owner == name) for owner in owners]]
    ]
    slider = {"active": active, "steps": positions, "currentvalue": {"prefix": f"{label}: "}}
    return figure.update_layout(
        sliders=[slider | {"pad": {"t": 55, "l": 5, "r": 15}}], height=figure.layout.height or 480
    )


def predicted_vs_actual(
    actual: ArrayLike,
    predictions: Mapping[str, ArrayLike],
    quantity: str,
    hover: Sequence[str] | None = None,
) -> go.Figure:
    """Return a figure of each model's predictions against the true values, with the diagonal.

    ``quantity`` names the axes, unit included. ``hover`` gives a name for each point.
    """
    truth = np.asarray(actual, dtype=np.float32)
    figure = go.Figure()
    for name, predicted in predictions.items():
        y = np.asarray(predicted, dtype=np.float32)
        marker = {"color": MODEL_COLORS.get(name), "size": 5, "opacity": 0.6}
        figure.add_scatter(x=truth, y=y, name=name, mode="markers", marker=marker, hovertext=hover)
    low, high = float(truth.min()), float(truth.max())
    figure.add_shape(type="line", x0=low, y0=low, x1=high, y1=high, line_dash="dash")
    return figure.update_layout(
        xaxis_title=f"Actual {quantity}", yaxis_title=f"Predicted {quantity}", showlegend=True
    )
