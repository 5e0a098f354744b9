import datetime
import io
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

DAY = datetime.date(2026, 3, 14)
COLUMNS = "{title: text, zip_code: text, price: money, added: date, active: bool}"
CLEAN = "title,zip_code,price,added,active\nCafé,01234,1234.50,2026-03-14,true\nno,7,0.10,2026-03-14,false\n"  # noqa: E501
ROWS = [
    dict(id=1, title="Café", zip_code="01234", price=123450, added=DAY.toordinal(), active=1),
    dict(id=2, title="no", zip_code="7", price=10, added=DAY.toordinal(), active=0),
]


@pytest.fixture
def read_table(read_pack):
    def read(content, columns=COLUMNS, file="t.csv", more=""):
        site = f"tables:\n  t:\n    file: {file}\n    columns: {columns}\n    {more}"
        content = content.encode() if isinstance(content, str) else content
        pack, problems = read_pack({file: content}, site=site)
        return pack.data["t"].to_pylist(), problems

    return read


@pytest.fixture
def read_cells(read_table):
    def read(type_, cells, more="", delimiter=","):
        text = f"x{delimiter}y\n" + "".join(f'"{cell}"{delimiter}y\n' for cell in cells)
        rows, problems = read_table(text, f"{{x: '{type_}', y: text}}", more=more)
        return problems or [row["x"] for row in rows]

    return read


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


SAVED = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16 and tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "german excel": "sep=;\nTitle;Zip Code;PRICE;Added;Active\n"
    "Café;01234;1.234,50 €;14.03.2026;WAHR\nno;7;0,10 €;14.03.2026;FALSCH\n",
    "american excel": 'title,zip_code,price,added,active\nCafé,01234,"$1,234.50",3/14/26,Yes\n'
    "no,7,$0.10,3/14/26 12:00 AM,No",
    "title and blank rows": "Stock, March\n\n" + CLEAN.replace("\nno", "\n,,,,\n  \nno") + "\n\n",
    "spaces": CLEAN.replace(",", " , "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "repeated header": CLEAN.replace("\nno", "\n" + CLEAN.split()[0] + "\nno"),
    "other columns": "".join(f"x{n},{line}\n" for n, line in enumerate(CLEAN.split())),
}


@pytest.mark.parametrize("form", SAVED)
def test_csv_as_people_save_it_gives_the_clean_result(read_table, form):
    assert read_table(SAVED[form]) == (ROWS, [])


def test_every_kind_of_source_gives_the_same_table(read_table, read_pack):
    records = [
        dict(title="Café", zip_code="01234", price=1234.5, added="2026-03-14", active=True),
        dict(title="no", zip_code=7, price=0.1, added="2026-03-14", active=False),
    ]
    assert read_table("\n\n".join(map(json.dumps, records)), file="t.jsonl") == (ROWS, [])
    for prices in ([1234.5, 0.3 - 0.2], [Decimal("1234.500"), Decimal("0.100")]):
        data = parquet(
            title=pa.array(["Café", "no"]).dictionary_encode(),
            zip_code=["01234", "7"],
            price=prices,
            added=[datetime.datetime(2026, 3, 14, 9, 30)] * 2,
            active=[True, False],
        )
        assert read_table(data, file="t.parquet") == (ROWS, [])
    site = f"""\
        tables:
          t:
            columns: {COLUMNS}
            rows:
              - {{title: Café, zip_code: 01234, price: 1234.50, added: 2026-03-14, active: yes}}
              - {{title: no, zip_code: 7, price: 0.10, added: 2026-03-14}}
        """
    pack, problems = read_pack(site=site)
    assert (pack.data["t"].to_pylist(), problems) == (ROWS, [])


@pytest.mark.parametrize(
    ("type_", "cells", "values"),
    [
        ("int", ["1,234", "12.0", "+5", "−3", "1 000", "1e3"], [1234, 12, 5, -3, 1000, 1000]),
        ("int", ["1.234.567", "2.000"], [1234567, 2000]),
        (
            "money",
            ["(5.00)", "-$1", "USD 2.5", "1,00,000", "1'000"],
            [-500, -100, 250, 10**7, 10**5],
        ),
        ("money", ["0.29", "-19.99", "123456789012345.67"], [29, -1999, 12345678901234567]),
        ("float", ["1,5", "1,234"], [1.5, 1.234]),
        ("float", ["1.234", ".5", "1E-3"], [1.234, 0.5, 0.001]),
        ("int | None", ["", "N/A", "4"], [None, None, 4]),
        ("text | None", ["", "N/A"], [None, "N/A"]),
        ("int = -7", ["", "4"], [-7, 4]),
        ("money = money(0.5)", [""], [50]),
        ("date = date(2026, 3, 14)", [""], [DAY.toordinal()]),
        ("list[int]", ["3| 1|3", ""], [[3, 1, 3], []]),
        ("list[int] | None", ["", "2"], [None, [2]]),
        ("list[int] = [1, 2]", ["", "2"], [[1, 2], [2]]),
        ("set[text]", ["b|a|b", "", "c"], [["a", "b"], [], ["c"]]),
        ("t | None", ["2", ""], [2, None]),
    ],
)
def test_cells_are_read_by_their_type(read_cells, type_, cells, values):
    assert read_cells(type_, cells) == values


@pytest.mark.parametrize(
    "text",
    ["2026/3/14", "20260314", "14 Mar 2026", "Saturday, March 14th, 2026", "14-Mar-26",
     "2026年3月14日", "2026-03-14T10:00:00Z"],
)  # fmt: skip
def test_date_spellings(read_cells, text):
    assert read_cells("date", [text]) == [DAY.toordinal()]


def test_an_ambiguous_value_is_settled_by_its_table_or_column_or_else_refused(read_cells):
    february, january = datetime.date(2026, 2, 1).toordinal(), datetime.date(2026, 1, 2).toordinal()
    [problem] = read_cells("date", ["01/02/2026"])
    assert problem.startswith(
        "t.csv:2: x: '01/02/2026' may be 2026-02-01 or 2026-01-02; add `dates"
    )
    assert read_cells("date", ["01/02/2026"], "dates: mdy") == [january]
    assert read_cells("date", ["01/02/2026", "14/03/2026"])[0] == february
    for type_, delimiter in [("int", ","), ("money", ","), ("float", ";")]:
        assert "may be 1.200 or 1200" in read_cells(type_, ["1.200"], delimiter=delimiter)[0]
    assert "may be" in read_cells("float", ["1,234"])[0]
    assert read_cells("int", ["1.200"], 'decimal: ","') == [1200]


@pytest.mark.parametrize(
    ("type_", "cells", "message"),
    [
        ("int", ["1", "many"], "t.csv:3: x: 'many' is not a whole number"),
        ("int", ["1.5"], "is not in whole units"),
        ("int", [str(2**59)], "is beyond"),
        ("int", ["0x10"], "is not a whole number"),
        ("int", [""], "t.csv:2: x: this cell is empty"),
        ("money", ["0.125"], "is not in whole cents"),
        ("money", ["1.50", "2,50"], "t.csv:3: x: '2,50' does not fit, since the column also has"),
        ("float", ["inf"], "is not a number"),
        ("float", ["1e999"], "too large"),
        ("date", ["2026-02-30"], "is not a date"),
        ("date", ["14/03/2026", "03/14/2026"], "does not fit"),
        ("bool", ["maybe"], "is not true or false"),
        ("t", ["1", "9"], "t.csv:3: x: t has no row '9'"),
        ("list[t]", ["1|2", "1|9"], "t.csv:3: x: t has no row '9'"),
        ("int = len(t)", [""], "site.yaml:7: a default that fills data must be a literal"),
        ("tuple[int, int]", ["1"], "site.yaml:7: a column cannot hold tuple[int, int]"),
    ],
)
def test_a_bad_cell_is_reported_with_its_line(read_cells, type_, cells, message):
    [problem] = read_cells(type_, cells)
    assert message in problem


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("t.csv", 'a,b\n"two\nlines",1\n\nx,y\n', "t.csv:5: b: 'y' is not"),
        ("t.csv", 'b,a\n1,"open\n2,x\n', "t.csv:2: a quote in this row is not closed"),
        ("t.csv", "a,b\nx,y,1\n", "t.csv:2: the header has 2 cells, and this row has 3"),
        ("t.csv", "b,a,\n1,x,y\n", "t.csv:2: cell 3 of this row has no heading"),
        ("t.csv", "a\nx\n", "t.csv:1: there is no column 'b'"),
        ("t.csv", "a,b,A\nx,1,y\n", "t.csv:1: 'a' and 'A' both give a"),
        ("t.csv", "id,a,b\n4,x,1\n4,y,1\n", "t.csv:3: id: this repeats line 2"),
        ("t.csv", "id,a,b\n,x,1\n", "t.csv:2: id: this cell is empty"),
        ("t.csv", "a,b\nx,1\nx,2\nx,1\n", "t.csv:4: a, b: this repeats line 2"),
        ("t.csv", "", "no header names"),
        ("t.csv", "a,b\nCafé,1".encode("cp1252"), "t.csv:2: the byte 0xe9 is not UTF-8"),
        ("t.jsonl", '{"a": "x", "b": 1}\n{"a"\n', "t.jsonl:2: this line is not a JSON object"),
        ("t.jsonl", '{"a": "\\ud800", "b": 1}', "t.jsonl:1: a: text cannot hold"),
        ("t.jsonl", '{"a": {}, "b": 1}', "t.jsonl:1: a: a cell holds one value"),
        ("t.jsonl", '{"a": ["x"], "b": 1}', "the data has lists here; declare list[text]"),
        ("t.jsonl", "[" * 100_000, "is not a JSON object"),
        ("t.jsonl", "\n", "t.jsonl is empty"),
        ("t.parquet", parquet(a=["x", "\0"], b=[1, 2]), "t.parquet:2: a: text cannot hold a NUL"),
        ("t.parquet", parquet(a=[{"k": 1}], b=[1]), "which a cell cannot hold"),
        ("t.parquet", parquet(a=["x"], b=[1])[:-9], "is not whole Parquet"),
        ("t.xlsx", "PK", "save it as .csv"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_broken_file_gives_one_message_and_an_empty_table(read_table, file, content, message):
    rows, [problem] = read_table(content, "{a: text, b: int}", file, "unique: [a, b]")
    assert rows == [] and message in problem


def test_repeats_of_a_mistake_are_capped(read_cells):
    problems = read_cells("int", ["many"] * 1000)
    assert len(problems) == 5 and "and 995 more" in problems[-1]


def test_a_misspelt_heading_does_not_pass_for_an_absent_one(read_table):
    _, [problem] = read_table("a,notes\nx,y\n", "{a: text, note: text | None}")
    assert "'notes'" in problem


def test_references_become_positions_and_a_broken_table_empties_those_that_use_it(read_pack):
    site = """\
        tables:
          flights:
            columns: {to: airports, via: "list[airports]", home: 'airports = airports["OSL"]'}
            rows: [{id: 40, to: OSL, via: [LIS, OSL]}]
          airports: {file: airports.csv, columns: {id: text}}
        """
    pack, problems = read_pack({"airports.csv": "id\nLIS\nOSL\n"}, site=site)
    assert problems == []
    assert pack.data["flights"].to_pylist() == [{"id": 40, "to": 2, "via": [1, 2], "home": 2}]
    pack, problems = read_pack({"airports.csv": "id\nLIS\nOSL\nOSL\n"}, site=site)
    assert len(problems) == 1 and len(pack.data["flights"]) == 0


def test_keys_name_real_columns(read_pack):
    site = "tables:\n  t: {columns: {title: text}, search: titel, unique: tile, rows: [{titl: a}]}"
    _, problems = read_pack(site=site)
    assert len(problems) == 3 and all("did you mean 'title'?" in problem for problem in problems)


def test_two_currencies_in_one_column_are_a_mistake(read_cells):
    assert read_cells("money", ["5 €", "EUR 6", "7"]) == [500, 600, 700]
    (problem,) = read_cells("money", ["$5", "6", "¥700"])
    assert "t.csv:4: " in str(problem) and "another currency than '$5'" in str(problem)
