"""Write result codes from the layout in docs/handouts.md, as an activity's page would."""

import hashlib

from turnred_widget.storage.envelope import seal
from turnred_widget.storage.packing import pack_numbers


def code_for(activity, *moves, player=0, hints=0, version=1, extra=b""):
    """Each of `moves` is one board's presses, as places in its cells. The goal is all off."""
    described = b""
    for board in activity.boards:
        puzzle = board.puzzle
        described += pack_numbers(len(puzzle), puzzle.colors)
        for cell in puzzle.cells:
            changed = [puzzle.index(other) for other in puzzle.footprint(cell)]
            described += pack_numbers(len(changed), *changed)
        described += board.values + bytes(len(puzzle))
    data = hashlib.sha256(described).digest()[:4] + player.to_bytes(3)
    data += b"".join(pack_numbers(hints, len(presses), *presses) for presses in moves)
    return seal("R", version, data + extra)
