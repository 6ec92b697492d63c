"""Draw any layout as SVG."""

import math
from collections.abc import Mapping
from functools import partial
from xml.etree.ElementTree import tostring

from turnred_widget.drawing.elements import add, new_svg, written
from turnred_widget.drawing.layout import SQUARE, Layout, Link, Point, Seam
from turnred_widget.drawing.palette import BLACK_AND_WHITE, Palette

_PITCH = 40  # From one cell to the next, in the picture's own units.
_HALF = 18  # Half a cell's width, which leaves a gap.
_BLACK, _WHITE = "#000000", "#ffffff"
_GREY = "#767676"  # Shows on light and dark pages alike.
_MAX_DETAILED = 2_500


class Picture:
    """Cells in their colours, on which marks can be drawn. `values` has a byte for each cell."""

    def __init__(
        self, layout: Layout, values: bytes, colors: int, palette: Palette, coordinates: str | None
    ) -> None:
        self._layout, self._values, self._colors, self._palette = layout, values, colors, palette
        self._line = _BLACK if palette is BLACK_AND_WHITE else _GREY
        self._svg = new_svg(font_family="sans-serif", font_weight=600, text_anchor="middle")
        self._add = partial(add, self._svg)
        rows, cols = layout.axis_labels(coordinates)
        # The room after the cells is for seams, and the room before them for coordinates too.
        self._after = _PITCH * (0.6 if any(seam[4] for seam in layout.seams) else 0.2)
        self._after *= bool(layout.seams)
        self._before = _PITCH if rows else self._after
        for row, name in enumerate(rows):
            self._text(self._at((-0.55, row + 0.5)), name, self._line)
        for col, name in enumerate(cols):
            self._text(self._at((col + 0.5, -0.45)), name, self._line)
        for link in layout.links:
            self._link(link)
        for seam in layout.seams:
            self._seam(seam)
        if layout.centres is None and len(values) > _MAX_DETAILED and colors == 2:
            self._pixels()
        else:
            for index in range(len(values)):
                self._light(index)

    def mark_presses(self, counts: Mapping[int, int]) -> None:
        """A press is a diamond outline, which is nothing like a light. A repeat is counted."""
        for index, count in sorted(counts.items()):
            x, y = self._centre(index)
            ink = self._palette[self._values[index]][1]
            diamond = f"M{x:g} {y - 15:g}l15 15-15 15-15-15z"
            self._add("path", d=diamond, fill="none", stroke=ink, stroke_width=2.5)
            if count > 1:
                self._tag((x + 10, y + 13), f"×{count}")

    def mark_weights(self, weights: bytes) -> None:
        """A proof's weight is a tag in the corner."""
        for index, weight in enumerate(weights):
            if weight:
                x, y = self._centre(index)
                self._tag((x - 9, y - 12), f"w{weight}")

    def to_text(self, cell_size: int | None) -> str:
        layout = self._layout
        width, height = (side + self._after for side in self._at((layout.width, layout.height)))
        scale = cell_size / _PITCH if cell_size else min(0.8, 600 / max(width, height))
        name = f"{'Graph' if layout.labelled else 'Board'} of {len(layout)} lights"
        if layout.centres is None:
            name = f"{layout.height} by {layout.width} board"
        self._svg.attrib |= written(
            viewBox=f"0 0 {width:g} {height:g}",
            width=width * scale,
            height=height * scale,
            aria_label=f"{name}, {len(layout) - self._values.count(0)} lit",
        )
        return tostring(self._svg, encoding="unicode")

    def _light(self, index: int) -> None:
        layout, value = self._layout, self._values[index]
        x, y = self._centre(index)
        fill, ink = self._palette[value]
        size = 2 * _HALF
        if layout.outline == SQUARE:  # Only a rect has round corners.
            box = {"x": x - _HALF, "y": y - _HALF, "width": size, "height": size}
            self._add("rect", **box, rx=layout.rounding * _PITCH, fill=fill, stroke=self._line)
        else:
            corners = " ".join(f"{x + a * size:g},{y + b * size:g}" for a, b in layout.outline)
            self._add("polygon", points=corners, fill=fill, stroke=self._line)
        if self._colors > 2:
            self._text((x, y), str(value), ink)
        elif value:
            self._add("circle", cx=x, cy=y, r=5, fill=ink)
        if layout.labelled:
            self._text((x, y + _HALF + 10), layout.name(index), self._line, size=13)

    def _pixels(self) -> None:
        """A large two-colour rectangle as one path: its cells are too small for detail to show."""
        (off, _), (on, _) = self._palette[:2]
        rows, cols = int(self._layout.height), int(self._layout.width)
        lit = "".join(f"M{i % cols} {i // cols}h1v1h-1z" for i, v in enumerate(self._values) if v)
        place = f"translate({self._before:g} {self._before:g}) scale({_PITCH})"
        self._add("rect", width=cols, height=rows, fill=off, transform=place)
        self._add("path", d=lit, fill=on, transform=place)

    def _link(self, link: Link) -> None:
        """A link that runs one way only has an arrowhead."""
        start, end, both_ways = link
        (x1, y1), (x2, y2) = self._centre(start), self._centre(end)
        line = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"  # Faint, since labels are written over it.
        self._add("path", d=line, stroke=self._line, stroke_width=2, stroke_opacity=0.55)
        if not both_ways:
            angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
            place = f"translate({x2:g} {y2:g}) rotate({angle:.1f})"
            self._add("path", d=f"M{-_HALF} 0l-11 -5v10z", fill=self._line, transform=place)

    def _seam(self, seam: Seam) -> None:
        """A dashed line just outside the edge, and beyond it the name that its partner shares."""
        start, end = complex(*self._at(seam[:2])), complex(*self._at(seam[2:4]))
        along = (end - start) / abs(end - start)
        outwards = along * -1j
        a, b = start + 3 * outwards + 6 * along, end + 3 * outwards - 6 * along
        line = f"M{a.real:g} {a.imag:g}L{b.real:g} {b.imag:g}"
        self._add("path", d=line, stroke=self._line, stroke_width=2.5, stroke_dasharray="6 4")
        if name := seam[4]:
            beyond = (start + end) / 2 + 14 * outwards
            self._text((beyond.real, beyond.imag), name, self._line, size=15)

    def _tag(self, centre: Point, text: str) -> None:
        x, y = centre
        self._add("rect", x=x - 10, y=y - 7, width=20, height=14, rx=2, fill=_WHITE, stroke=_BLACK)
        self._text(centre, text, _BLACK, size=11)

    def _text(self, centre: Point, text: str, color: str, size: int = 17) -> None:
        x, y = centre
        self._add("text", text, x=x, y=y + size * 0.35, font_size=size, fill=color)

    def _centre(self, index: int) -> Point:
        return self._at(self._layout.centre(index))

    def _at(self, point: Point) -> Point:
        return self._before + point[0] * _PITCH, self._before + point[1] * _PITCH
