import csv

import openpyxl
import pandas as pd
import pytest

from helpers.datasets import measurements, read_table, save_table, saving

SOURCE = """id,long,land,day,身高,cluster,=1+1
007,12345678901234567891,NA,31/01/2024,-0.30000000000000004,4,@SUM(A1)
012,9007199254740993,DE,01/02/2024,,5,"a, b"
"""


@pytest.fixture
def table():
    return read_table(SOURCE.encode())


def save_fit(table, path):
    return save_table(table, path, {"cluster": [1]}, left_out=measurements(table, "身高").left_out)


def test_csv_keeps_every_cell(table, tmp_path):
    data = save_fit(table, tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    safe = SOURCE.replace("=", "'=").replace("@", "'@")
    expected = zip(csv.reader(safe.splitlines()), ["cluster (2)", "1", ""], strict=True)
    found = csv.reader(data.decode("utf-8-sig").splitlines())
    assert list(found) == [[*row, added] for row, added in expected]


def test_xlsx_keeps_every_cell_and_holds_no_formula(table, tmp_path):
    path = save_fit(table, tmp_path / "out.xlsx")
    pd.testing.assert_frame_equal(read_table(path).iloc[:, :-1], table)
    page = openpyxl.load_workbook(path).active
    assert (page["G1"].data_type, page["E2"].value) == ("s", -(0.1 + 0.2))
    assert [cell.value for cell in page["H"]] == ["cluster (2)", 1, None]


def test_semicolons_come_back_with_their_decimal_commas(tmp_path):
    path = save_table(read_table(b"a;b\n1,5;x\n"), tmp_path / "out.csv", {"p": [0.25]})
    assert path.read_text("utf-8-sig") == "a;b;p\n1,5;x;0,25\n"


def test_overwrites_only_when_asked(table, tmp_path):
    (path := tmp_path / "out.csv").write_text("mine")
    with pytest.raises(FileExistsError):
        save_table(table, path)
    assert path.read_text() == "mine"
    assert len(read_table(save_table(table, path, overwrite=True))) == 2


def test_an_interrupted_save_leaves_the_old_file(table, tmp_path, monkeypatch):
    def interrupted(table, file):
        file.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(saving, "_write_sheet", interrupted)
    (path := tmp_path / "out.xlsx").write_text("mine")
    with pytest.raises(KeyboardInterrupt):
        save_table(table, path, overwrite=True)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "mine")


def test_added_columns_must_match_the_rows(table, tmp_path):
    with pytest.raises(ValueError, match="left_out="):
        save_table(table, tmp_path / "out.csv", {"cluster": [1]})
