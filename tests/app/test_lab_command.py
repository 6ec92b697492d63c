"""Copying the lessons. tests/browser/test_install.py opens them in JupyterLab."""

from pathlib import Path

import pytest

from turnred_widget import TurnRedError
from turnred_widget.app.installation import NOTEBOOKS
from turnred_widget.app.lab_command import copy_lessons, lesson_files

LESSONS = ["01_first.ipynb", "02_second.ipynb", "00_answers/01_first.ipynb"]


@pytest.fixture
def source(tmp_path):
    clutter = ["dashboard.ipynb", ".ipynb_checkpoints/01_first.ipynb", "__pycache__/a.pyc"]
    for name in [*reversed(LESSONS), *clutter]:
        path = tmp_path / "source" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name)
    return tmp_path / "source"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my class" / "lessons"


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_the_first_lesson_is_about_playing():
    assert lesson_files(NOTEBOOKS)[0] == Path("01_playing.ipynb")


def test_lessons_come_in_order_and_before_subfolders(source):
    assert lesson_files(source) == [Path(name) for name in LESSONS]


def test_the_lessons_and_nothing_else_are_copied(source, folder):
    assert copy_lessons(source, folder) == []
    assert contents(folder) == {name: name for name in LESSONS}


def test_a_changed_file_is_kept_and_a_deleted_one_comes_back(source, folder):
    copy_lessons(source, folder)
    (folder / LESSONS[0]).write_text("my work")
    (folder / LESSONS[1]).unlink()
    assert copy_lessons(source, folder) == [Path(LESSONS[0])]
    assert contents(folder) == {name: name for name in LESSONS} | {LESSONS[0]: "my work"}


def test_a_folder_with_a_lessons_name_is_kept(source, folder):
    (folder / LESSONS[0]).mkdir(parents=True)
    assert copy_lessons(source, folder) == [Path(LESSONS[0])]


def test_a_file_in_place_of_the_folder_is_a_clear_error(source, tmp_path):
    (tmp_path / "notes").write_text("my work")
    with pytest.raises(TurnRedError, match=r"cannot copy the lessons to .*notes"):
        copy_lessons(source, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "my work"


def test_a_full_disk_leaves_no_half_lesson(source, folder, monkeypatch):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(TurnRedError, match="No space left"):
        copy_lessons(source, folder)
    assert contents(folder) == {}
