"""Two small charts in SVG. They take the page's text colour, so they suit either theme."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

_WIDTH, _HEIGHT = 560, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 540, 26, 236
_LABEL_GAP = 8  # The room that one character of a label takes.
_COLORS = ("#2f86d6", "#e0661b", "#2e9e5b", "#c257a8", "#a98b00", "#888888")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")  # Colour alone would not do in print.

Scale = Callable[[float], float]


def bar_chart(values: Mapping[object, float], x_label: str, y_label: str) -> str:
    """One bar for each key, up from zero."""
    top = max([1, *values.values()])
    step = _round_step(top / 5)
    ticks = [i * step for i in range(math.ceil(top / step) + 1)]
    x, y = _scale(-0.5, len(values) - 0.5, _LEFT, _RIGHT), _scale(0, ticks[-1], _BOTTOM, _TOP)
    width = min(0.7 * (x(1) - x(0)), 48)
    bars = [
        f'<rect x="{x(i) - width / 2:.1f}" y="{y(value):.1f}" width="{width:.1f}" '
        f'height="{_BOTTOM - y(value):.1f}" fill="{_COLORS[0]}">'
        f"<title>{escape(str(key))}: {value:,}</title></rect>"
        for i, (key, value) in enumerate(values.items())
    ]
    across = [(x(i), str(key)) for i, key in enumerate(values)]
    return _chart(bars, across, [(y(tick), f"{tick:,}") for tick in ticks], x_label, y_label)


def timing_chart(series: Mapping[str, Mapping[int, float]], sizes: Mapping[int, str]) -> str:
    """Seconds against cells, for each name. Both scales are logarithmic."""
    powers = [math.log10(seconds) for line in series.values() for seconds in line.values()]
    low, high = math.floor(min(powers, default=-3)), math.floor(max(powers, default=0)) + 1
    x = _scale(math.log(min(sizes)) - 0.2, math.log(max(sizes)) + 0.2, _LEFT, _RIGHT)
    y = _scale(low, high, _BOTTOM, _TOP)
    marks = []
    for number, (name, line) in enumerate(series.items()):
        points = [(x(math.log(cells)), y(math.log10(line[cells]))) for cells in sorted(line)]
        key_y = _TOP + 20 * number
        marks += [_line(points, number), _line([(_WIDTH, key_y), (_WIDTH + 28, key_y)], number)]
        marks.append(_text(_WIDTH + 38, key_y + 4, name[:30], "start"))
    across = [(x(math.log(cells)), sizes[cells]) for cells in sorted(sizes)]
    up = [(y(power), duration(10.0**power)) for power in range(low, high + 1)]
    key_width = 40 + _LABEL_GAP * min(30, max(map(len, series)))
    return _chart(marks, across, up, "Board", "Time (each line up is 10 times longer)", key_width)


def duration(seconds: float) -> str:
    """Two significant figures, which is all that one run can support.

    >>> duration(0.000_012_34), duration(0.25), duration(0.9999)
    ('12 µs', '250 ms', '1 s')
    """
    rounded = float(f"{seconds:.2g}")
    unit, size = ("s", 1) if rounded >= 1 else ("ms", 1e-3) if rounded >= 1e-3 else ("µs", 1e-6)
    return f"{rounded / size:g} {unit}"


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50... that is large enough."""
    power: int = 10 ** max(0, math.floor(math.log10(least)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (value - low) / (high - low) * (end - start)


def _line(points: Sequence[tuple[float, float]], number: int) -> str:
    color, dash = _COLORS[number % len(_COLORS)], _DASHES[number % len(_DASHES)]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{color}"/>' for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="2" '
        f'stroke-dasharray="{dash}"/>{dots}'
    )


def _spaced(labels: Sequence[tuple[float, str]]) -> Iterable[tuple[float, str]]:
    """Leave out the labels that would run into the one before."""
    room = _LABEL_GAP * (max((len(text) for _, text in labels), default=0) + 0.5)
    last = -math.inf
    for x, text in labels:
        if x - last >= room:
            last = x
            yield x, text


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _chart(
    marks: Sequence[str],
    across: Sequence[tuple[float, str]],
    up: Sequence[tuple[float, str]],
    x_label: str,
    y_label: str,
    key_width: int = 0,
) -> str:
    rules = "".join(f"M{_LEFT} {y:.1f}H{_RIGHT}" for y, _ in up)
    labels = [
        *(_text(_LEFT - 6, y + 4, text, "end") for y, text in up),
        *(_text(x, _BOTTOM + 18, text) for x, text in _spaced(across)),
        _text((_LEFT + _RIGHT) / 2, _HEIGHT - 6, x_label),
        _text(_LEFT, _TOP - 12, y_label, "start"),
    ]
    width = _WIDTH + key_width
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {_HEIGHT}" width="{width}" '
        f'style="max-width:100%;height:auto" role="img" font-size="12" fill="currentColor" '
        f'aria-label="{escape(y_label)}, against {escape(x_label)}">'
        f'<path d="{rules}" stroke="currentColor" opacity="0.2"/>{"".join([*labels, *marks])}</svg>'
    )
