"""SVG elements, with attributes as Python writes keywords: stroke_width is stroke-width."""

from xml.etree.ElementTree import Element, SubElement


def new_svg(**attributes: str | float) -> Element:
    return Element("svg", written(xmlns="http://www.w3.org/2000/svg", role="img", **attributes))


def add(parent: Element, tag: str, text: str = "", /, **attributes: str | float) -> Element:
    element = SubElement(parent, tag, written(**attributes))
    if text:
        element.text = "".join(c if c.isprintable() else "?" for c in text)  # XML bars controls.
    return element


def written(**attributes: str | float) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
        for name, value in attributes.items()
    }
