"""Draw houses in 3D."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from energylib._checks import choice
from energylib.plots.theme import BLUE, GREEN, ORANGE, PINK, PURPLE, RED
from energylib.shapes import BLOCK_M, Shape, edges, vertices
from energylib.shapes.panels import panel

Show = Literal["faces", "edges", "vertices"] | None

_PLASTER, _SLATE, _OUTLINE = "#E4DCCB", "#B8AFA0", "#5A5A5A"
_FACES = {"ground": GREEN, "roof": RED, "balcony": ORANGE, "wall": _PLASTER, "arcade": PURPLE}
_EDGES = {"convex_roof": RED, "concave_roof": ORANGE, "convex_wall": BLUE, "concave_wall": PINK}
_COLORS = _FACES | _EDGES | {"top": RED}


def _xyz(points: ArrayLike) -> dict[str, Any]:
    return dict(zip("xyz", np.asarray(points, dtype=np.float32).reshape(-1, 3).T, strict=True))


def _mesh(quads: Sequence[ArrayLike], color: str, **style: Any) -> go.Mesh3d:
    i = np.repeat(4 * np.arange(len(quads)), 2)
    j = i + np.tile([1, 2], len(quads))
    style |= {"flatshading": True, "lighting": {"ambient": 0.8, "diffuse": 0.35, "specular": 0}}
    return go.Mesh3d(**_xyz(np.array(quads)), i=i, j=j, k=j + 1, color=color, **style)


def _lines(paths: Sequence[ArrayLike], color: str, width: int = 7, **style: Any) -> go.Scatter3d:
    points = np.concatenate([np.vstack([path, np.full(3, np.nan)]) for path in paths])
    line = {"color": color, "width": width}
    return go.Scatter3d(**_xyz(points), mode="lines", line=line, hoverinfo="skip", **style)


def _dots(points: ArrayLike, color: str, **style: Any) -> go.Scatter3d:
    marker = {"color": color, "size": 6}
    return go.Scatter3d(**_xyz(points), mode="markers", marker=marker, hoverinfo="skip", **style)


def _by_kind(draw: Callable[..., Any], items: list[tuple[str, Any]], **style: Any) -> Iterator[Any]:
    """Yield a trace for each kind of item, with its count in the legend."""
    for kind, color in _COLORS.items():
        if group := [item for its, item in items if its == kind]:
            name = f"{len(group)} {kind.replace('_', ' ')}"
            yield draw(group, color, name=name, showlegend=True, **style)


def house_traces(
    shape: Shape,
    window_ratio: float = 0.6,
    show: Show = None,
    name: str = "",
    offset: ArrayLike = (0, 0, 0),
) -> list[Any]:
    """Return the traces that draw a house, for a slider or a scene of several.

    ``show`` colours what the 14 counts count. ``name`` appears on hover, and ``offset`` moves
    the house, in metres.
    """
    choice("show", show, [None, "faces", "edges", "vertices"])
    shift = np.asarray(offset, dtype=float)
    sides = [panel(face) for face in shape.faces]
    hover = {"hovertext": name, "hoverinfo": "text" if name else "skip"}
    outlines = [side.corners[[0, 1, 2, 3, 0]] + shift for side in sides]
    traces = [_lines(outlines, _OUTLINE, 2, showlegend=False)]
    if show == "faces":
        traces += _by_kind(_mesh, [(side.kind, side.corners + shift) for side in sides], **hover)
    else:
        for color, upright in [(_PLASTER, True), (_SLATE, False)]:
            quads = [side.corners + shift for side in sides if (side.kind == "wall") == upright]
            traces.append(_mesh(quads, color, opacity=0.3 if show else 1, **hover))
    proud = shift - [0, 0.08, 0]  # or the wall would hide the windows
    if glass := [w + proud for side in sides if (w := side.window(window_ratio)) is not None]:
        traces.append(_mesh(glass, BLUE, opacity=1 if show in (None, "faces") else 0.3, **hover))
    if show == "edges":
        segments = [(kind, np.array([a, b]) * BLOCK_M + shift) for a, b, kind in edges(shape)]
        traces += _by_kind(_lines, segments)
    if show == "vertices":
        traces += _by_kind(_dots, [(k, np.array(p) * BLOCK_M + shift) for p, k in vertices(shape)])
    return traces


def house_scene(traces: Sequence[Any] = ()) -> go.Figure:
    """Return a figure to turn, with true proportions and no axes, seen from the front."""
    hidden = {"visible": False, "showspikes": False}
    eye = {"x": 1.15, "y": -2.3, "z": 1.15}
    scene = {"xaxis": hidden, "yaxis": hidden, "zaxis": hidden, "aspectmode": "data"}
    return go.Figure(list(traces)).update_layout(scene=scene, scene_camera_eye=eye, margin_t=10)


def draw_house(shape: Shape, window_ratio: float = 0.6, show: Show = None) -> go.Figure:
    """Return a figure of a house. ``show`` colours its counted faces, edges or vertices."""
    return house_scene(house_traces(shape, window_ratio, show))
