"""Reading responses as web forms and spreadsheets save them."""

import io

import pandas as pd
import pytest

import turnred_widget as tr
from tests.classroom.result_codes import code_for

ACTIVITY = tr.Activity("101/101")
A, B = code_for(ACTIVITY, [0, 2]), code_for(ACTIVITY, [3, 5, 1])
OTHER = code_for(tr.Activity("11/11"), [0])
EXPECTED = [("Élève 1", 2), ("Student 2", 3)]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        path = tmp_path / "form.csv"
        path.write_bytes(text.encode(encoding))
        return [(each.name, each.moves) for each in ACTIVITY.results(path, **options)]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_delimiters_and_line_ends(read, encoding, delimiter, newline):
    rows = [["Timestamp", "Name", "Code"], ["9:00", "Élève 1", A], ["9:01", "Student 2", B]]
    assert read(newline.join(map(delimiter.join, rows)), encoding) == EXPECTED


TABLES = {
    "no headings": f"Élève 1,{A}\nStudent 2,{B}",
    "code first": f"Code,Name\n{A},Élève 1\n{B},Student 2",
    "unknown headings": f"Q0,Q1,Q2\n2025-01-05 9:00,Élève 1,{A}\n2025-01-05 9:01,Student 2,{B}",
    "title": f"Student results,\nExported,today\n,\nName,Code\nÉlève 1,{A}\n\nStudent 2,{B}\n,\n",
    "heading like a code": f"Name,Chapter1Answer2025\nÉlève 1,{A}\nStudent 2,{B}",
    "sep line": f"sep=;\nName;Code\nÉlève 1;{A}\nStudent 2;{B}",
    "padded": f'Name , Code\n Élève 1 , "{A}"\n"Student 2" , {B} ',
    "two halves": f"Last name,First name,Code\n1,Élève,{A}\n2,Student,{B}",
    "French": f"Nom;Prénom;Réponse\n1;Élève;{A}\n2;Student;{B}",
    "anonymous form": f"ID,Email,Name,Your name,Answer\n1,anonymous,,Élève 1,{A}\n"
    f"2,anonymous,,Student 2,{B}",
    "other names": f"Class name,Username,Student name,Code\nx,u1,Élève 1,{A}\ny,u2,Student 2,{B}",
    "other codes": f"Name,Student code,Q1,Q2\nÉlève 1,7,{OTHER},{A}\nStudent 2,8,{OTHER},{B}",
    "commas in comments": f"Name;Code;Comment\nÉlève 1;{A};a, b, c, d\nStudent 2;{B};e, f, g, h",
    "lines in comments": f'Name,Code,Comment\nÉlève 1,{A},"one\n""two"""\nStudent 2,{B},5" board',
    "an essay": f"Name,Code,Comment\nÉlève 1,{A},{'word ' * 40_000}\nStudent 2,{B},",
    "words round codes": f"Name;Answer\nÉlève 1;it is {A}\nStudent 2;code: {B}",
    "boxes swapped": f"Name,Code\nÉlève 1,{A}\n{B},Student 2",
    "joined exports": f"Name,Code\nÉlève 1,{A}\nName,Code\nStudent 2,{B}",
}


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
def test_the_columns_are_found(read, text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize("headings", ["Name,Code", "Who,Answer", "Q1,Q2"])
@pytest.mark.parametrize("answer", ["", "forgot", "no code", A[:-3], A[:5]])
def test_a_first_student_without_a_code_is_not_taken_for_the_headings(read, headings, answer):
    text = f"{headings}\nStudent 1,{answer}\nStudent 2,{B}"
    assert read(text) == [("Student 1", None), ("Student 2", 3)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A}\n{B}", [2, 3]),
        (f"Code\nforgot\n{B}", [None, 3]),
        (f"Answer\nforgot\n{B}", [None, 3]),
        (f"Week 1\n\nCode\n{B}", [3]),
        ("Name,Code\n", []),
        ("Name,Code\nStudent 1,forgot", [None]),
    ],
)
def test_the_smallest_tables(read, text, expected):
    assert [moves for _, moves in read(text)] == expected


def test_rows_are_numbered_as_in_a_spreadsheet():
    results = ACTIVITY.results(f"Name,Code\n\nStudent 1,{A}\nStudent 2,{A}")
    assert [(each.row, each.note) for each in results] == [(3, ""), (4, "Row 3 has the same code.")]
    assert "Codes are from “Code”; names from “Name”." in results._repr_html_()


def test_columns_can_be_chosen(read):
    text = f"Name,Alias,First try,Second try\nStudent 1,One,{A},{B}"
    assert read(text, name_column="alias", code_column="Second try") == [("One", 3)]
    with pytest.raises(tr.BoardError, match=r"no column is headed 'Nick'.*'Alias'"):
        read(text, name_column="Nick")


def test_a_data_frame_a_series_and_a_lone_code():
    frame = pd.read_csv(io.StringIO(f"Name,Code\nStudent 1,{A}\nStudent 2,"))
    for source in (frame, frame["Code"]):
        assert [each.status for each in ACTIVITY.results(source)] == ["ok", "missing"]
    assert ACTIVITY.results(A)[0].moves == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing in it"),
        ("Name,Age\nStudent 1,12", "no column holds result codes"),
        ("PK\x03\x04", "Save it as CSV"),
        (f'Name,Code\n"Student 1,{A}\nStudent 2,{B}\n', "line 2 opens a quotation mark"),
        (f'Name,Code\n"Student 1,{A}\n"Student 2",{B}\n', "line 2 opens a quotation mark"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_reason(read, text, message):
    with pytest.raises(tr.BoardError, match=rf"form\.csv: .*{message}"):
        read(text)


@pytest.mark.parametrize("source", [None, 5, b"bytes", [("Student 1", A, "extra")]])
def test_other_sources_are_refused(source):
    with pytest.raises(tr.BoardError):
        ACTIVITY.results(source)
