"""Read the codes that static/result_code.js writes. docs/handouts.md has the layout."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from turnred_widget.classroom.activity.task import Attempt, Task
from turnred_widget.errors import BoardError
from turnred_widget.storage.envelope import unseal
from turnred_widget.storage.packing import Unpacker, pack_numbers

KIND = "R"
VERSION = 1

_FINGERPRINT_BYTES = 4
_PLAYER_BYTES = 3
_CODE_LIKE = re.compile(r"\bR(?:[0-9]|[IL](?=[A-Z]*[0-9]))[0-9A-Z]{8,}", re.IGNORECASE)


def fingerprint(tasks: Iterable[Task]) -> bytes:
    """Tells one activity's boards from another's, however their puzzles were made."""
    digest = hashlib.sha256()
    for task in tasks:
        puzzle = task.board.puzzle
        digest.update(pack_numbers(len(puzzle), puzzle.colors))
        for effect in map(puzzle.wiring.effect, range(len(puzzle))):
            digest.update(pack_numbers(len(effect), *effect))
        digest.update(task.board.values + task.goal.values)
    return digest.digest()[:_FINGERPRINT_BYTES]


def looks_like_code(text: str) -> bool:
    return _CODE_LIKE.search(text) is not None


def exact_data(text: str) -> bytes | None:
    """The data, if this text is a sound code and nothing else."""
    with suppress(BoardError):
        return unseal(KIND, VERSION, text)
    return None


def data_in(text: str) -> bytes:
    """The data in a student's answer, which may have words or punctuation round the code."""
    for candidate in (re.sub(r"[\W_]", "", text), *_CODE_LIKE.findall(text)):
        if (data := exact_data(candidate)) is not None:
            return data
    return unseal(KIND, VERSION, text)  # This says what is wrong.


def replay(data: bytes, tasks: Sequence[Task]) -> tuple[Attempt, ...]:
    """The attempts in a code that has these tasks' fingerprint."""
    unpacker, attempts = Unpacker(data), []
    try:
        unpacker.take(_FINGERPRINT_BYTES + _PLAYER_BYTES)
        for task in tasks:
            hints, count = unpacker.number(), unpacker.number()
            attempts.append(task.replay([unpacker.number() for _ in range(count)], hints))
        if unpacker.remaining:
            raise BoardError("it goes on after the last board.")
    except BoardError as error:
        raise BoardError(f"the code is damaged: {error}") from None
    return tuple(attempts)
