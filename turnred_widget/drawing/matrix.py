"""Draw an augmented matrix as SVG."""

from collections.abc import Collection, Sequence
from xml.etree.ElementTree import tostring

from turnred_widget.drawing.elements import add, new_svg

_PITCH = 16  # From one digit to the next.
_LARGEST = 600


def draw_matrix(rows: Sequence[str], marked: Collection[int]) -> str:
    """`rows` are strings of digits. It has its own white ground, so it shows on a dark page."""
    width, height = _PITCH * len(rows[0]), _PITCH * len(rows)
    box, label = f"-6 -4 {width + 12} {height + 8}", f"Augmented matrix of {len(rows)} rows"
    svg = new_svg(viewBox=box, width=min(width + 12, _LARGEST), aria_label=label)
    add(svg, "rect", x=-6, y=-4, width="100%", height="100%", fill="#ffffff")
    bands = "".join(f"M0 {row * _PITCH}h{width}v{_PITCH}H0z" for row in marked)
    add(svg, "path", d=bands, fill="#ffe9a8")
    brackets = f"M2 -2h-5V{height + 2}h5M{width - 2} -2h5V{height + 2}h-5"
    bar = f"M{width - _PITCH} 0V{height}"
    add(svg, "path", d=brackets + bar, fill="none", stroke="#000000")
    digits = add(svg, "g", font_family="monospace", font_size=13)
    across = " ".join(str(x + 4) for x in range(0, width, _PITCH))
    for number, row in enumerate(rows):
        add(digits, "text", row, x=across, y=number * _PITCH + 13)
    return tostring(svg, encoding="unicode")
