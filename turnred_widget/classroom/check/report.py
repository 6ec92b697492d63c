"""What a check found, as data, as text and as pictures."""

from dataclasses import dataclass, field
from typing import Any

from turnred_widget.classroom.check import markup
from turnred_widget.classroom.check.answers import is_empty
from turnred_widget.classroom.check.guard import Kind, Outcome
from turnred_widget.classroom.check.markup import Figure
from turnred_widget.model import Board


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """The first case that failed, which is the smallest."""

    kind: Kind
    call: str
    problem: str
    before: Board | None = None
    expected: Any = None
    actual: Any = None
    mistake: str | None = None
    traceback: str = ""
    output: str = ""


def counterexample(
    outcome: Outcome, code: object, problem: str = "", **facts: Any
) -> Counterexample:
    """The case in which `code` had this outcome. `problem` says what is wrong with its value."""
    if is_empty(code) or outcome.failure == "not written":
        facts["mistake"] = None
        problem = "There is no code here yet. Write it, run its cell, then run this check again."
        return Counterexample(kind="not written", problem=problem, **facts)
    return Counterexample(
        kind=outcome.failure or "wrong",
        problem=outcome.problem or problem,
        traceback=outcome.traceback,
        output=outcome.output,
        **facts,
    )


@dataclass(frozen=True, repr=False)
class Report:
    """The result of a check. It is true when the check passed."""

    name: str
    summary: str = ""
    counterexample: Counterexample | None = None
    _figures: list[Figure] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.passed

    def assert_passed(self) -> None:
        """Raise AssertionError, with this report as its message, unless the check passed."""
        __tracebackhide__ = True  # pytest then points at the test, not at this line.
        if not self.passed:
            raise AssertionError(str(self))

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *(part.text for part in self._parts())])

    def _repr_html_(self) -> str:
        return markup.card(self._heading(), self._parts(), passed=self.passed)

    def _heading(self) -> str:
        if self.counterexample is None:
            return f"Passed: {self.name} {self.summary}."
        verdicts = {
            "wrong": "gave a wrong answer",
            "error": "stopped with an error",
            "not written": "is waiting to be written",
            "out of time": "ran out of time",
            "out of memory": "ran out of memory",
        }
        return f"Not yet: {self.name} {verdicts[self.counterexample.kind]}."

    def _parts(self) -> list[markup.Part]:
        case = self.counterexample
        if case is None:
            return []
        if case.kind == "not written":
            return [markup.paragraph(case.problem)]
        parts = [markup.listing("We ran", case.call), markup.paragraph(case.problem)]
        if self._figures:
            parts.append(markup.figures(self._figures))
        if case.mistake:
            parts.append(markup.paragraph(case.mistake, lead="Likely cause"))
        if case.traceback:
            parts.append(markup.listing("Where it stopped", case.traceback))
        if case.output.strip():
            parts.append(markup.listing("What it printed", case.output.rstrip()))
        return parts
