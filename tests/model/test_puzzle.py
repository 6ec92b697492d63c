import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import turnred_widget as tr
from tests import strategies


def pressed(puzzle, *cell):
    return tr.Board.blank(puzzle).pressed(*cell).to_text()


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("plus", "00000/00100/01110/00100/00000"),
        ("diagonal", "00000/01010/00100/01010/00000"),
        ("square", "00000/01110/01110/01110/00000"),
        ("knight", "01010/10001/00100/10001/01010"),
        ("row-column", "00100/00100/11111/00100/00100"),
        ([(0, 1), (-2, 0)], "00100/00000/00010/00000/00000"),
    ],
)
def test_each_pattern_changes_its_cells(pattern, expected):
    assert pressed(tr.Puzzle.grid(5, pattern=pattern), 2, 2) == expected


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ((0, 0), "1100/1000/0000"),
        ((0, 3), "0011/0001/0000"),
        ((2, 0), "0000/1000/1100"),
        ((1, 3), "0001/0011/0001"),
    ],
)
def test_a_press_at_the_edge_does_not_wrap(cell, expected):
    assert pressed(tr.Puzzle.grid(3, 4), cell) == expected


def test_a_single_row_or_column_is_a_grid():
    assert tr.Puzzle.grid(1, 4).footprint(0, 1) == ((0, 0), (0, 1), (0, 2))
    assert tr.Puzzle.grid(4, 1).footprint(3, 0) == ((2, 0), (3, 0))
    assert tr.Puzzle.grid(1).footprint(0, 0) == ((0, 0),)


def test_a_torus_wraps_round():
    assert pressed(tr.Puzzle.grid(3, 4, wrap=True), 0, 0) == "1101/1000/1000"


def test_neighbours_that_coincide_on_a_small_torus_count_once():
    assert pressed(tr.Puzzle.grid(2, wrap=True, colors=3), 0, 0) == "11/10"
    assert pressed(tr.Puzzle.grid(1, wrap=True, colors=3), 0, 0) == "1"


def test_a_graph_lists_its_nodes_by_first_appearance():
    puzzle = tr.Puzzle.graph([("c", "a"), ("a", 7), (7, (1, "x"))])
    assert puzzle.cells == ("c", "a", 7, (1, "x"))
    assert puzzle.footprint("a") == ("c", "a", 7)
    assert tr.Board.blank(puzzle).pressed((1, "x")).to_list() == [0, 0, 1, 1]


def test_a_networkx_graph_keeps_its_isolated_nodes():
    graph = nx.path_graph(3)
    graph.add_node("alone")
    puzzle = tr.Puzzle.graph(graph)
    assert puzzle.cells == (0, 1, 2, "alone")
    assert puzzle.footprint("alone") == ("alone",)


def test_a_wiring_may_be_asymmetric_or_have_a_dead_button():
    puzzle = tr.Puzzle.wired({"a": ["a", "b"], "b": ["b"], "c": []})
    assert [pressed(puzzle, cell) for cell in "abc"] == ["110", "010", "000"]


def test_a_wiring_that_fills_a_rectangle_is_a_grid():
    puzzle = tr.Puzzle.wired({(0, 1): [(0, 0)], (0, 0): [(0, 0), (0, 1)]})
    assert puzzle.shape == (1, 2)
    assert tr.Board.blank(puzzle).pressed(0, 1).to_list() == [[1, 0]]


def test_puzzles_are_equal_however_they_were_made():
    both = [(0, 0), (0, 1)]
    alike = [
        tr.Puzzle.grid(1, 2),
        tr.Puzzle.grid(1, 2, wrap=True),
        tr.Puzzle.grid(1, 2, pattern="row-column"),
        tr.Puzzle.wired(dict.fromkeys(both, both)),
        tr.Puzzle.graph([both]),
    ]
    assert len(set(alike)) == 1


def test_puzzles_differ_by_shape_wiring_and_colours():
    grid = tr.Puzzle.grid
    assert len({grid(2, 3), grid(3, 2), grid(2, 3, wrap=True), grid(2, 3, colors=3)}) == 4


@given(strategies.puzzles)
def test_a_puzzle_survives_pickling(puzzle):
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, hash(copy), copy.cells) == (puzzle, hash(puzzle), puzzle.cells)


def test_numpy_integers_name_cells():
    assert tr.Puzzle.grid(np.int64(2)).footprint(np.array([0, 0])) == ((0, 0), (0, 1), (1, 0))


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 3), (0.5, 0), (True, 0), "a", 4])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(tr.BoardError, match="cell"):
        tr.Puzzle.grid(3).footprint(cell)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tr.Puzzle.grid(0), "rows must be a whole number from 1 to 1,000"),
        (lambda: tr.Puzzle.grid(3, 1001), "cols must be"),
        (lambda: tr.Puzzle.grid(2.5), "rows must be"),
        (lambda: tr.Puzzle.grid(3, colors=1), "colors must be a whole number from 2 to 9"),
        (lambda: tr.Puzzle.grid(3, colors=10), "colors must be"),
        (lambda: tr.Puzzle.grid(3, wrap="no"), "wrap must be True or False"),
        (lambda: tr.Puzzle.grid(3, pattern="cross"), "'plus', 'diagonal'"),
        (lambda: tr.Puzzle.grid(3, pattern=[(0, 0, 0)]), "offsets"),
        (lambda: tr.Puzzle.graph([]), "at least one cell"),
        (lambda: tr.Puzzle.graph([(1, 2), (1, 2, 3)]), "edge 2 must join two nodes"),
        (lambda: tr.Puzzle.graph({"a": ["b"]}), "use Puzzle.wired"),
        (lambda: tr.Puzzle.wired({"a": ["b"]}), "changes 'b', which is not a cell"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_cause(make, message):
    with pytest.raises(tr.BoardError, match=message):
        make()
