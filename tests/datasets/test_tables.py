import csv
import io
from datetime import datetime

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.datasets import limits, measurement_columns, measurements, read_table, tables


def read(text, **options):
    return read_table(text.encode(), **options)


def cells(table):
    return table.astype(object).where(table.notna(), None).to_dict("list")


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


NAMES = {
    "utf-8": ["température", "体重", "$cost$"],
    "utf-8-sig": ["a=1+1", "<b>", "身高, cm"],
    "utf-16": ["身高", "Größe", "x"],
    "cp1252": ["température (°C)", "durée", "année"],
    "gbk": ["身高", "体重", "年龄"],
}
hundredths = st.integers(-(10**9), 10**9).map(lambda n: n / 100)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    rows=st.lists(st.tuples(hundredths, hundredths, st.none() | hundredths), min_size=2),
    form=st.sampled_from([",", ";", "\t", "xlsx"]),
    decimal=st.sampled_from(".,"),
    thousands=st.sampled_from(["", ",", " ", "'"]),
    encoding=st.sampled_from(list(NAMES)),
    newline=st.sampled_from(["\n", "\r\n"]),
    gap=st.sampled_from(["", "NA", "n/a"]),
    titles=st.sampled_from([[], [["Survey"]], [["Survey 2024"], ["By the lab"], []]]),
    blank=st.sampled_from([None, [], ["", "", ""]]),
    pad=st.sampled_from(["", "  "]),
    header=st.booleans(),
    extras=st.booleans(),
)
def test_every_form_reads_back_the_same(
    rows, form, decimal, thousands, encoding, newline, gap, titles, blank, pad, header, extras
):
    swap = str.maketrans(".,", ",.") if decimal == "," else {}

    def spell(value):
        if value is None:
            return gap
        text = f"{value:,.2f}".replace(",", thousands).translate(swap)
        return value if form == "xlsx" else pad + text + pad

    grid = [
        [*([i, f"site {i}", "2024-01-31"] if extras else []), *map(spell, row)]
        for i, row in enumerate(rows)
    ]
    if blank is not None:
        grid.insert(1, blank)
    names = (["", "site", "day"] if extras else []) + NAMES[encoding]
    grid = titles + [names] * header + grid
    if form == "xlsx":
        data = workbook(data=grid)
    else:
        csv.writer(file := io.StringIO(), delimiter=form, lineterminator=newline).writerows(grid)
        data = file.getvalue().encode(encoding)
    table = read_table(data)
    if header:
        assert list(table.columns[-3:]) == NAMES[encoding]
    expected = np.array(rows, float)
    if not header and gap == "" and np.isnan(expected[:, 2]).all():
        expected = expected[:, :2]
    found = table.iloc[:, 3 * extras :].replace(gap, np.nan).to_numpy(float)
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2\n3,25\n", {"x": [1.5, 2, 3.25]}),
        ("Survey\nMay\nx\n1.5\n2\n3\n", {"x": [1.5, 2, 3]}),
        ("x\n1.234\n2.345\n", {"x": [1.234, 2.345]}),
        ("a;b\n1.234;0,5\n2.345;1\n", {"a": [1234, 2345], "b": [0.5, 1]}),
        ('a,b\n"1,234",0.5\n"2,345",1\n', {"a": [1234, 2345], "b": [0.5, 1]}),
        ("a;b\n1.234;0.5\n2.345;1\n", {"a": [1.234, 2.345], "b": [0.5, 1]}),
        ("a,b,\n1,2,\n3,5,\n", {"a": [1, 3], "b": [2, 5]}),
        ("a,b\n1,2,\n3,5,\n", {"a": [1, 3], "b": [2, 5]}),
        ("a,b\n1,2\nNA,NA\n,\n3,5\n", {"a": [1, None, 3], "b": [2, None, 5]}),
        ("Operator,Ada\n\na,b\n1,2\n3,5\n", {"a": [1, 3], "b": [2, 5]}),
        ("Samples,2\na,b,c\n1,2,7\n3,5,8\n", {"a": [1, 3], "b": [2, 5], "c": [7, 8]}),
        ("Samples,2,\nid,a,b\nu,1,2\nv,3,5\n", {"id": ["u", "v"], "a": [1, 3], "b": [2, 5]}),
        ("x,x,x (2)\n1,2,9\n", {"x": [1], "x (3)": [2], "x (2)": [9]}),
        ("id\tlist\na\t1,2,3\nb\t4,5,6\n", {"id": ["a", "b"], "list": ["1,2,3", "4,5,6"]}),
        (
            "n,ok,land\n1,TRUE,NA\n2,FALSE,DE",
            {"n": [1, 2], "ok": ["TRUE", "FALSE"], "land": ["NA", "DE"]},
        ),
        ("007,5\n12,3\n", {"column 1": ["007", "12"], "column 2": [5, 3]}),
        ("x,y\n0.30000000000000004,1\n", {"x": [0.1 + 0.2], "y": [1]}),
    ],
)
def test_awkward_files(text, expected):
    assert cells(read(text)) == expected


@pytest.mark.parametrize("late", ["007", "12345678901234567891", "+4930123456", "Zoë", "2.5x"])
def test_a_late_cell_is_not_retyped(late):
    table = read("id,x\n" + "1,0.5\n" * 40_000 + f"NA,1\n{late},2\n")
    assert table["id"].tolist()[-3:] == ["1", "NA", late]


@pytest.mark.parametrize(
    ("text", "message", "fix", "expected"),
    [
        ("a;b\n\n7;1,234\n", "Line 3: '1,234'.*decimal=", {"decimal": ","}, [[7, 1.234]]),
        ("a;b\n7;1.234\n", "Line 2: '1.234'.*decimal=", {"decimal": ","}, [[7, 1234]]),
        ("2019,2020\n1.5,2\n", "Line 1.*header=1", {"header": 1}, [[1.5, 2]]),
        ("Survey, May\na,b\n1,5\n", "Lines 1 and 2", {"header": 2}, [[1, 5]]),
        ("Survey\n1,2\n7,3\n", "'1,2'.*sep=','", {"sep": ","}, [[1, 2], [7, 3]]),
        ("Survey\n1,2\n7,3\n", "'1,2'.*sep=';'", {"sep": ";"}, [[1.2], [7.3]]),
        ("Survey\n1,2\n7,3\n", "one number", {"decimal": ","}, [[1.2], [7.3]]),
        ("Survey\n1,250,300\n7,125,900\n", "title", {"sep": ","}, [[1, 250, 300], [7, 125, 900]]),
        ("nm,400,450,520\n1,4,2,3\n", "Line 1.*header=1", {"header": 1}, [[1, 4, 2, 3]]),
        ("a,1990,2000,2005\nb,4,2,3\n", "Line 1.*header=1", {"header": 1}, [["b", 4, 2, 3]]),
        ("Samples,2\nid,x\na,1\nb,2\n", "Line 2.*header=2", {"header": 2}, [["a", 1], ["b", 2]]),
        ("x\n<0.1\n1\n2\n", "Lines 1 and 2", {"header": 1}, [["<0.1"], ["1"], ["2"]]),
        ("0,1\n7,3\n", "header=False", {"header": False}, [[0, 1], [7, 3]]),
    ],
)
def test_an_ambiguous_file_names_its_fix(text, message, fix, expected):
    with pytest.raises(ValueError, match=message):
        read(text)
    assert read(text, **fix).to_numpy().tolist() == expected


@pytest.mark.parametrize("before", [3, 500])
@pytest.mark.parametrize("row", ["1,2", "1,2,3,4", '1,"2,3', '1,2,"3'])
def test_a_ragged_row_is_named(row, before):
    with pytest.raises(ValueError, match=f"Line {before + 2} "):
        read("a,b,c\n" + "1,5,3\n" * before + row + "\n4,5,9\n")


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"", {}, "empty"),
        (b"a,b\n", {}, "no rows"),
        (b"x,y\n1,2\n4\n5\n6\n", {}, "Line 3"),
        (b"x,y\n1,5\n\na,b,c\n" + b"1,5,3\n" * 5, {}, "Line [24]"),
        (b"PK\x03\x04torn", {}, "not a sound"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "neither text"),
        (b"a\n1\n\xe9\n", {"encoding": "utf-8"}, "another encoding="),
        (b"a\n1\n", {"encoding": "klingon"}, "encoding="),
        (b"a\n1\n", {"header": 0}, "counted from 1"),
        (b"1," * limits.MAX_COLUMNS + b"1", {}, "2,000 columns"),
        (b"1\n" * (limits.MAX_ROWS + 1), {}, "5,000,000 rows"),
    ],
    ids=range(11),
)
def test_refusals(data, options, message):
    with pytest.raises(ValueError, match=message):
        read_table(data, **options)


def test_paths_and_files(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    data = "вес\n1.5\n".encode("cp1251")
    (tmp_path / "my data.csv").write_bytes(data)
    for source in (' "~/my data.csv" ', io.BytesIO(data), memoryview(data)):
        assert cells(read_table(source, "cp1251")) == {"вес": [1.5]}
    monkeypatch.setattr(tables, "MAX_BYTES", 5)
    with pytest.raises(ValueError, match="5 bytes"):
        read_table("~/my data.csv")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("身高", "gbk"),
        ("重", "gbk"),
        ("Größe", "cp1252"),
        ("duração", "cp1252"),
        ("x", "utf-16-le"),
    ],
)
def test_one_name_over_many_plain_rows_is_decoded(name, encoding):
    text = f"Survey\n{name};b;species\n" + "39,1;18,7;Adelie\n" * 300
    assert read_table(text.encode(encoding)).columns[0] == name


def test_sheets():
    rows = [["id", "day"], ["007", datetime(2024, 1, 31)]]
    table = read_table(workbook(about=[["Read me"]], data=rows))
    assert cells(table) == {"id": ["007"], "day": [datetime(2024, 1, 31)]}
    assert "'about'" in table.attrs["notes"][0]
    two = workbook(one=rows, two=[["x"], [2.5]])
    with pytest.raises(ValueError, match="sheet='one'"):
        read_table(two)
    assert cells(read_table(two, sheet="two")) == {"x": [2.5]}
    with pytest.raises(ValueError, match="formula in cell B2"):
        read_table(workbook(data=[["a", "b"], [1, "=A2"]]))


def test_rows_left_out_are_marked():
    table = read("who,x,y\nAnn,1,2\nBo,NA,3\nCy,inf,4\nDi,5,6\nTotal,6,15\n")
    assert measurement_columns(table) == ["x", "y"]
    X, labels, left_out = measurements(table, ["y", "x"])
    assert (X.tolist(), labels) == ([[2, 1], [6, 5]], ("y", "x"))
    assert left_out.tolist() == [False, True, True, False, True]


def test_a_stray_word_is_named():
    table = read("x;y\n1,5;1\noops;2\n2,5;3\n")
    assert measurement_columns(table) == ["x", "y"]
    with pytest.raises(ValueError, match="'oops' in data row 2"):
        measurements(table, ["x"])
    assert measurements(table, ["x"], skip_words=True).X.tolist() == [[1.5], [2.5]]


@pytest.mark.parametrize(
    "days",
    [
        ("2024-02-28 00:00", "2024-03-01 00:00"),
        ("2024/2/28", "2024/3/1"),
        ("28/02/2024", "01/03/2024"),
        ("2/28/2024", "3/1/2024"),
        ("28 Feb 2024", "1 Mar 2024"),
    ],
)
def test_dates_become_days(days):
    X, labels, _ = measurements(read("t,x\n{},1\n{},2\n".format(*days)), ["t"])
    assert (X.tolist(), labels) == ([[0], [2]], ("t (days since 2024-02-28)",))


def test_doubtful_dates_get_a_sentence():
    with pytest.raises(ValueError, match=r"'01/02/2024'.*year first"):
        measurements(read("t,x\n01/02/2024,1\n03/04/2024,2\n"), ["t"])
