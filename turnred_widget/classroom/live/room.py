"""A class: who is in it, under what names, and how they did."""

import math
import threading
import time
from itertools import count
from unicodedata import category

from turnred_widget.classroom.activity import Results, results_of
from turnred_widget.classroom.activity.submission import plain_name
from turnred_widget.classroom.live.student import Student
from turnred_widget.classroom.live.teacher import Teacher
from turnred_widget.errors import TurnRedError

MOST_VISITORS = 1000
LONGEST_NAME = 40
_MOST_REMEMBERED = 2000


class Room:
    def __init__(self, teacher: Teacher, seats: int) -> None:
        self.teacher = teacher
        self._seats = seats
        self._naming = threading.Lock()
        self._by_tab: dict[str, Student] = {}
        self._numbers = count(1)

    @property
    def students(self) -> list[Student]:
        """Those who are here, and those who have left something behind, in order of arrival."""
        return [each for each in list(self._by_tab.values()) if each.counts]

    @property
    def is_full(self) -> bool:
        return sum(each.has_seat for each in list(self._by_tab.values())) >= self._seats

    def admit(self, tab: str) -> Student | None:
        """Seat the student at this tab, unless the room is full. Only the server's loop calls."""
        student = self._by_tab.get(tab)
        if not (student and student.has_seat) and self.is_full:
            return None
        if student is None:
            self._make_space()
            student = self._by_tab[tab] = Student(next(self._numbers), self.teacher, self._rename)
        student.seat_until = math.inf
        return student

    def _make_space(self) -> None:
        """Forget one who has left, and for choice one who never played."""
        if len(self._by_tab) >= _MOST_REMEMBERED:
            gone = [tab for tab, each in self._by_tab.items() if each.seat_until < time.monotonic()]
            student = self._by_tab.pop(min(gone, key=lambda tab: self._by_tab[tab].counts))
            for each in self.teacher.rounds:
                each.plays.pop(student.number, None)

    def _rename(self, student: Student, typed: str) -> None:
        """Names are keys, so one that is taken, or that looks like a number's, gets a suffix."""
        words = " ".join(typed[: 10 * LONGEST_NAME].split())
        name = "".join(c for c in words if category(c) not in ("Cc", "Cs"))[:LONGEST_NAME].strip()
        with self._naming:
            taken = {plain_name(each.name) for each in self.students if each is not student}
            if not name or plain_name(name) == plain_name(student.alias):
                name = student.alias
            elif plain_name(name).removeprefix("student ").isdecimal() and " " in plain_name(name):
                name += f" ({student.number})"
            while plain_name(name) in taken:
                name += f" ({student.number})"
            student.name = name

    def results(self) -> Results:
        given = [each for each in self.teacher.rounds if each.task is not None]
        if not given:
            raise TurnRedError("there are no results until a board is sent: call room.send(board).")
        play = {
            student.name: [each.play_of(student.number).attempt for each in given]
            for student in self.students
        }
        return results_of("Live class", [each.task for each in given if each.task], play)
