"""How much input is accepted."""

MAX_SIDE = 1_000
MAX_COLORS = 9
MAX_BYTES = 8 * 1024 * 1024
