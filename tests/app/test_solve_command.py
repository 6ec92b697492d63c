"""The boards and their pars are from the University of Pennsylvania's Lights Out homework."""

import json
import os
import subprocess
import sys

import pytest

import turnred_widget as tr
from turnred_widget.cli import main


@pytest.fixture
def solve(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(["solve", *words]), *capsys.readouterr())


def run_process(*words, python_options=(), **options):
    command = [sys.executable, *python_options, "-m", "turnred_widget", "solve", *words]
    return subprocess.run(command, capture_output=True, timeout=60, **options)


def test_a_solution_is_listed_and_drawn(solve):
    status, out, err = solve("101/101")
    assert (status, err) == (0, "")
    assert "2 presses, the fewest possible" in out
    assert "(0, 0) (0, 2)" in out
    assert out.endswith("1 . 1\n. . .\n")


@pytest.mark.parametrize("source", ["board.csv", tr.to_code("101/101"), tr.to_flip_id("101/101")])
def test_a_file_a_code_and_a_flip_id_give_json(solve, source, tmp_path):
    (tmp_path / "board.csv").write_text("1,0,1\n1,0,1\n")
    status, out, _ = solve(source, "--json")
    answer = {"solvable": True, "length": 2, "is_shortest": True, "presses": [[0, 0], [0, 2]]}
    assert (status, json.loads(out)) == (0, answer)


def test_an_unsolvable_board_gets_a_proof_that_holds(solve):
    status, out, _ = solve("100/000", "--json")
    proof, board = json.loads(out)["proof"], tr.Board("100/000")
    assert (status, proof[0][0]) == (1, 1)
    for cell in board.puzzle.cells:
        assert sum(proof[row][col] for row, col in board.puzzle.footprint(cell)) % 2 == 0
    status, out, _ = solve("100/000")
    assert (status, out.startswith("This board cannot be solved.")) == (1, True)


def test_a_saved_game_is_solved_from_its_position_to_its_goal(solve):
    game = tr.Game("000/000/000", goal="010/111/010")
    game.press(0, 0)
    tr.save(game, "game.json")
    assert json.loads(solve("game.json", "--json")[1])["presses"] == [[0, 0], [1, 1]]


def test_a_solved_board_needs_no_presses(solve):
    assert solve("00/00") == (0, "Already solved: 0 presses.\n", "")


def test_a_solution_that_is_not_proved_shortest_says_so(solve):
    status, out, _ = solve(tr.to_code(tr.Board.full(tr.Puzzle.grid(39))))
    assert (status, "not proved" in out) == (0, True)


def test_flags_settle_what_is_ambiguous(solve):
    assert solve("O#OO#O", "--on", "O", "--shape", "2x3") == solve("101/101")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.txt", "no file 'missing.txt'"),
        ("~nobody-has-this-name", "no file"),
        (".", "cannot read"),
        ("", "no board"),
        ("011/10", "row 2 has 2 cells"),
        ("0110", "--shape 2x2 or --shape 1x4"),
        ("#O/O#", '--on="O"'),
        ("012/100", "give a share code"),
        ("B1G01Q400D3P", "cut off"),
        ("5x5#12345", "game ID"),
    ],
)
def test_bad_input_is_one_line_and_status_2(solve, source, message):
    status, out, err = solve(source, "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_standard_input_is_decoded_and_no_widget_is_imported():
    done = run_process(
        "-", python_options=["-X", "importtime"], input="101\r\n101".encode("utf-16")
    )
    assert (done.returncode, b"2 presses" in done.stdout) == (0, True)
    assert b"turnred_widget.solving" in done.stderr
    assert not any(name in done.stderr for name in (b"ipywidgets", b"anywidget", b"IPython"))


def test_labels_are_escaped_for_the_terminal():
    code = tr.to_code(tr.Board.full(tr.Puzzle.wired({"é\x1b": ["é\x1b"]})))
    done = run_process(code, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, rb"'\xe9\x1b'" in done.stdout) == (0, True)
