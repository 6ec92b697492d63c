"""Plain rows of integers to and from text, and to SVG. Nothing here knows of a Board."""
