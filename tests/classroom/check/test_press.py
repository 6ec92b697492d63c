import contextlib
import time

import numpy as np
import pytest

import turnred_widget as tr
from tests.classroom.check import students
from tests.classroom.check.students import PLUS, press_that_wraps, pressed
from turnred_widget.classroom.check.cases import fixed_size


def built(*, steps=PLUS, new=lambda light: 1 - light, inside=None):
    """A press function with one part changed."""

    def press(cells, row, col):
        rows, cols = len(cells), len(cells[0])
        for r, c in [(row + down, col + across) for down, across in steps]:
            if inside(r, c, rows, cols) if inside else 0 <= r < rows and 0 <= c < cols:
                cells[r][c] = new(cells[r][c])

    return press


def catches_index_errors(cells, row, col):
    for down, across in PLUS:
        with contextlib.suppress(IndexError):
            cells[row + down][col + across] ^= 1


def torus(cells, row, col):
    for down, across in PLUS:
        cells[(row + down) % len(cells)][(col + across) % len(cells[0])] ^= 1


def clears_neighbours(cells, row, col):
    cells[row][col] ^= 1
    built(steps=PLUS[1:], new=lambda _: 0)(cells, row, col)


class Homework:
    def __init__(self, cells):
        self.board = tr.Board(cells)

    def perform_move(self, row, col):
        self.board = self.board.pressed(row, col)

    def get_board(self):
        return self.board.to_list()


def scribbles_and_returns(cells, row, col):
    answer = pressed(cells, row, col)
    cells.clear()
    return answer


@pytest.mark.parametrize(
    "function",
    [
        students.press,
        pressed,
        scribbles_and_returns,
        Homework,
        students.Locks,
        built(new=lambda light: not light),
        lambda *args: students.press(*args) or True,
        lambda *args: tuple(map(tuple, pressed(*args))),
        lambda *args: np.array(pressed(*args), dtype=bool),
        lambda *args: [list(row) for row in np.array(pressed(*args), dtype=bool)],
        lambda *args: np.array(pressed(*args), dtype=float),
    ],
)
def test_every_right_style_passes(function):
    report = tr.check.press(function)
    report.assert_passed()
    assert report.passed and report and report.counterexample is None


@pytest.mark.parametrize(
    ("function", "named"),
    [
        (press_that_wraps, "Index -1 wraps"),
        (catches_index_errors, "Index -1 wraps"),
        (built(inside=lambda r, c, rows, cols: 0 <= r < rows and c < cols), "Index -1 wraps"),
        (built(inside=lambda *_: True), "Nothing tests"),
        (built(inside=lambda r, c, rows, cols: 0 <= r <= rows and 0 <= c <= cols), "bottom or"),
        (torus, "every edge"),
        (lambda cells, row, col: students.press(cells, col, row), "columns are swapped"),
        (built(new=lambda _: 1), "setting cells"),
        (built(new=lambda _: False), "setting cells"),
        (built(inside=lambda r, c, rows, _: 0 <= r < rows and 0 <= c < rows), "a square"),
        (built(inside=lambda r, c, _, cols: 0 <= r < cols and 0 <= c < cols), "a square"),
        (built(inside=lambda r, c, *_: 0 <= r < 5 and 0 <= c < 5), "right on a 5×5"),
        (built(inside=lambda r, c, *_: r in range(3) and c in range(3)), "right on a 3×3"),
        (built(inside=lambda r, c, *_: r in range(4) and c in range(6)), "right on a 4×6"),
        (built(inside=lambda r, c, *_: r in range(15) and c in range(15)), "right on a 15×15"),
        (clears_neighbours, "setting the neighbours instead of toggling"),
        (built(inside=lambda r, c, rows, cols: 0 < r < rows and 0 < c < cols), ">= 0"),
        (built(steps=PLUS[1:]), "pressed cell ends"),
        (built(steps=PLUS[:1]), "Only the pressed"),
        (built(steps=[(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)]), "diagonal"),
        (lambda *args: pressed(*args) and None, "return the copy"),
    ],
)
def test_a_usual_mistake_is_named(function, named):
    assert named in tr.check.press(function).counterexample.mistake


@pytest.mark.parametrize(
    "function",
    [
        built(steps=PLUS[:4]),
        built(steps=[*PLUS, (2, 2)]),
        built(new=lambda light: light + 1),
        lambda cells, row, col: students.press(cells, 0, 0),
        lambda cells, row, col: pressed(cells, row, col) if len(cells) > 1 else cells,
        lambda cells, row, col: press_that_wraps(cells, row, col) if row else cells,
        lambda cells, row, col: 1 / 0,
    ],
)
def test_no_mistake_is_named_when_none_fits(function):
    report = tr.check.press(function)
    assert not report.passed
    assert report.counterexample.mistake is None


def test_a_class_is_checked_through_its_methods():
    class Wraps(students.Locks):
        def press(self, row, col):
            if any(map(any, self.cells)):
                press_that_wraps(self.cells, row, col)

    case = tr.check.press(Wraps).counterexample
    assert case.call == "game = Wraps([[1, 1]])\ngame.press(0, 0)\ngame.get_board()"
    assert "Index -1 wraps" in case.mistake and "def press(self" in case.traceback


def test_a_class_that_never_moves_is_not_taken_for_a_locked_one():
    idle = type("Idle", (students.Game,), {"press": lambda self, row, col: row})
    assert not tr.check.press(idle) and not tr.check.press(idle, boards=["00/00"])


def test_an_exercise_of_one_size_is_checked_and_explained_on_that_size():
    boards = ["000/000/000", "110/011/101"]
    fixed = built(inside=lambda r, c, *_: r in range(3) and c in range(3))
    assert "18 presses on 2 boards" in str(tr.check.press(fixed, boards=boards))
    wraps = built(inside=lambda r, c, *_: r < 3 and c < 3)
    assert "Index -1 wraps" in tr.check.press(wraps, boards=boards).counterexample.mistake


def test_a_copy_will_not_do_where_cells_must_change():
    assert tr.check.press(students.press, boards=["01"], in_place=True)
    assert "must change cells itself" in str(tr.check.press(pressed, in_place=True))


def test_the_smallest_failure_is_shown_as_data_text_and_pictures():
    report = tr.check.press(press_that_wraps)
    case = report.counterexample
    assert case.call == "press_that_wraps([[0, 0]], 0, 0)"
    boards = [case.before, case.expected, case.actual]
    assert [board.to_list() for board in boards] == [[[0, 0]], [[1, 1]], [[0, 0]]]
    assert "Before    Expected    Yours\n    0 0       1 1         0 0" in str(report)
    assert "Cells (0, 0) and (0, 1) are wrong." in str(report)
    assert report._repr_html_().count("<svg") == 3
    with pytest.raises(AssertionError, match="Index -1 wraps"):
        report.assert_passed()
    assert not report


@pytest.mark.parametrize(
    ("returned", "said"),
    [
        ("1", "It returned '1', but the board should be a list of 1 row, each a list of 1 cell"),
        ([1], "It returned [1], but"),
        ([[1], [1]], "It returned [[1], [1]], but"),
        ([[]], "It returned [[]], but"),
        ({0: [1]}, "It returned {0: [1]}, but"),
        (True, "It returned True, but"),
        ([[2]], "2 in cell (0, 0)"),
        ([[-1]], "-1 in cell (0, 0)"),
        ([["1"]], "'1' in cell (0, 0)"),
        ([[None]], "None in cell (0, 0)"),
        ([[float("nan")]], "nan in cell (0, 0)"),
        (np.ones((1, 1, 2)), "[1.0, 1.0] in cell (0, 0)"),
    ],
)
def test_an_odd_answer_is_described(returned, said):
    case = tr.check.press(lambda *_: returned).counterexample
    assert case.kind == "wrong"
    assert said in case.problem


def test_an_unwritten_function_gets_a_short_kind_report():
    def empty(cells, row, col):
        """Press a cell."""

    def placeholder(cells, row, col):
        raise NotImplementedError

    for function in (empty, placeholder):
        report = tr.check.press(function)
        assert report.counterexample.kind == "not written"
        assert len(str(report).splitlines()) == 2


def test_students_text_stays_text():
    def press(cells, row, col):
        print("<img src=x>")
        raise ValueError("<script>")

    pages = [tr.check.press(f)._repr_html_() for f in (press, lambda *_: "<img src=x>")]
    assert all("&lt;img src=x&gt;" in page and "<img" not in page for page in pages)
    assert "&lt;script&gt;" in pages[0] and "<script" not in pages[0]


def test_looking_for_a_cause_waits_for_one_endless_loop_at_most():
    waits = []

    def press(cells, row, col):
        if len(cells) > 1:
            waits.append(1)
            while True:
                time.sleep(0.01)

    assert tr.check.press(press, seconds=0.2).counterexample.kind == "wrong"
    assert waits == [1]


def test_bad_arguments_are_the_callers_error():
    with pytest.raises(TypeError, match="no brackets"):
        tr.check.press(None)
    for seconds in (0, -1, "2", float("nan"), True):
        with pytest.raises(tr.BoardError, match="seconds must be"):
            tr.check.press(students.press, seconds=seconds)


@pytest.mark.parametrize(("slow_sizes", "is_found"), [({(3, 3)}, True), ({(3, 3), (4, 4)}, False)])
def test_looking_for_a_fixed_size_outlasts_one_pause_but_not_slow_code(
    monkeypatch, slow_sizes, is_found
):
    now = [0]
    monkeypatch.setattr(time, "process_time", lambda: now[0])

    def is_right(shape):
        now[0] += shape in slow_sizes
        return shape == (5, 5)

    assert ("right on a 5×5" in (fixed_size(is_right) or "")) == is_found
