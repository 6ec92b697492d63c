"""Find the heading row, the codes and the names in a table of responses."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from turnred_widget.classroom.activity.result_code import exact_data, looks_like_code
from turnred_widget.errors import BoardError, brief

Row: TypeAlias = Sequence[str]


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{pattern})s?(?![^\W\d_])", re.IGNORECASE)


_CODE = _words("(?:result ?|ergebnis)?code|c[oó]digo|codice|kode?|result")
_GIVEN_NAME = _words("(?:first|given|fore|vor)[ _-]?name|pr[eé]nom|voornaam|nombre")
_FAMILY_NAME = _words("(?:last|family|sur|nach)[ _-]?name|nom|achternaam|apellido")
_WHOLE_NAME = _words("(?:full|student|your)?name|nom|nombre|nome|naam|navn|namn")
_NOT_A_PERSON = _words("form|quiz|file|class|course|school|teacher|team|group|activity|user")
_PERSON = _words("student|pupil|learner|participant|respondent|who")
_ACCOUNT = _words("e-?mail|user ?name|login")
_DATE_OR_NUMBER = re.compile(r"[\d\W]*|\d+[-/.]\d+[-/.]\d+.*", re.DOTALL)


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def best_code_column(rows: Sequence[Row], fingerprint: bytes) -> tuple[tuple[int, ...], int]:
    """The evidence for the likeliest column of codes, and that column."""
    evidence = [[0, 0, 0, 0] for _ in range(max(map(len, rows), default=1))]
    for row in rows:
        for counts, text in zip(evidence, row, strict=False):
            if looks_like_code(text) or looks_like_code(text.replace(" ", "")):
                data = exact_data(text)
                counts[0] += data is not None and data.startswith(fingerprint)
                counts[1] += data is not None
                counts[2] += looks_like_code(text)
            elif _CODE.search(text):
                counts[3] = 1
    best = max(evidence)
    return tuple(best), evidence.index(best)


def heading_row(rows: Sequence[Row], codes: int) -> int | None:
    """Which row has the headings. A title may come before it, and students with no code after.

    In doubt it is the earliest, since a stray row is flagged but a skipped student is lost.
    """
    candidates = []
    for index, row in enumerate(rows):
        if any(looks_like_code(text) or exact_data(text) for text in row):
            break
        if cell(row, codes) or any(map(_WHOLE_NAME.search, row)):
            candidates.append(index)
    return max(candidates, key=lambda index: _likeness(rows[index], codes), default=None)


def _likeness(row: Row, codes: int) -> tuple[int, ...]:
    """How much a row looks like headings."""
    kinds = (_CODE, _WHOLE_NAME, _GIVEN_NAME, _ACCOUNT)
    known = sum(any(kind.search(text) for kind in kinds) for text in row)
    filled = [column for column, text in enumerate(row) if text]
    return len(filled) > 1, known > 1, filled[-1], bool(_CODE.fullmatch(cell(row, codes)))


def column_named(name: str, rows: Sequence[Row]) -> tuple[int, int]:
    """The row and column of the heading that the teacher asked for."""
    wanted = str(name).strip().casefold()
    for index, row in enumerate(rows):
        for column, text in enumerate(row):
            if text.casefold() == wanted:
                return index, column
    found = ", ".join(map(brief, max(rows[:10], key=len)[:20]))
    raise BoardError(f"no column is headed {brief(name)}. The table starts with {found}.")


def name_columns(headings: Row, body: Sequence[Row], codes: int) -> list[int]:
    """The column that says who each student is, or the two that hold the halves of a name."""

    def variety(column: int) -> int:
        return len({cell(row, column) for row in body} - {""})

    def headed(kind: re.Pattern[str]) -> list[int]:
        return [column for column in filled if kind.search(cell(headings, column))]

    width = max(map(len, body), default=0)
    filled = [column for column in range(width) if column != codes and variety(column)]
    given, family = headed(_GIVEN_NAME), headed(_FAMILY_NAME)
    names = [column for column in headed(_WHOLE_NAME) if column not in headed(_NOT_A_PERSON)]
    if given and not family:  # As in "First name" and "Name".
        family = [column for column in names if column not in given]
    if given and family and given[0] != family[0]:
        return [given[0], family[0]]
    words = [
        column
        for column in filled
        if not all(_DATE_OR_NUMBER.fullmatch(cell(row, column)) for row in body)
        and not any(looks_like_code(cell(row, column)) for row in body)
    ]
    people = headed(_PERSON)
    named_people = [column for column in people if column in words]
    for candidates in (names, given, family, named_people, headed(_ACCOUNT), people, words):
        if candidates:
            return [max(candidates, key=variety)]
    return []
