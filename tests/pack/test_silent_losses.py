"""A slip in a file that would change or lose its data is a mistake with a line."""

import datetime

import pytest

import simdom


@pytest.fixture
def read(read_pack):
    def read(content, columns="{a: text, b: text, c: text}", file="t.csv", more=""):
        site = f"tables:\n  t:\n    file: {file}\n    columns: {columns}\n    {more}"
        pack, problems = read_pack({file: content.encode()}, site=site)
        return problems or pack.data["t"].drop_columns("id").to_pylist()

    return read


@pytest.mark.parametrize("cell", ["26-03-14", "26-01-02"])
def test_a_date_that_may_start_with_its_year_is_ambiguous(read, cell):
    (problem,) = read(f"a\n{cell}\n", "{a: date}")
    assert problem.startswith(f"t.csv:2: a: '{cell}' may be") and "`dates: ymd`" in problem


@pytest.mark.parametrize(
    ("cells", "more"),
    [
        ("26-03-14", "dates: ymd"),
        ("26/03/14", "dates: ymd"),
        ("14-03-26", "dates: dmy"),
        ("26年3月14日", ""),
        ("26-03-14\n99-01-02", ""),
        ("14-03-26\n02-01-99\n2026-01-01", ""),
    ],
)
def test_the_table_or_the_column_settles_the_order_of_a_date(read, cells, more):
    rows = read(f"a\n{cells}\n", "{a: date}", more=more)
    assert rows[0]["a"] == datetime.date(2026, 3, 14).toordinal()


@pytest.mark.parametrize(
    "rows", ['1,",3\n4,",6', '1,2,"\n4,5,"', '",2,3\n",5,6', '1, " ,3\n4, ",6', '1,","\n4,5,6']
)
def test_ditto_marks_do_not_merge_cells(read, rows):
    assert read(f"a,b,c\nx,y,z\n{rows}\n")[0].startswith('t.csv:3: a lone " in this row')


def test_a_quoted_comma_or_line_break_is_still_text(read):
    assert read('a,b,c\n",","x,\ny","\nz\n"\n') == [{"a": ",", "b": "x,\ny", "c": "z"}]


def test_a_key_that_one_record_misspells_is_a_mistake(read):
    columns, first = "{title: text, price: int = 0}", '{"title": "a", "price": 1, "prices": 2}\n'
    (problem,) = read(first + '{"title": "b", "pirce": 2}\n', columns, "t.jsonl")
    assert problem.startswith("t.jsonl:2: this record has 'pirce' where others have 'price'")
    rows = read(first + '{"title": "b", "prices": 2, "colour": 3}\n', columns, "t.jsonl")
    assert [row["price"] for row in rows] == [1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rules:\n  a:\n    never: false\n    says: Do not touch order #5\n", r":4: .*'#5' for a"),
        ("budget:\n  requests: 1.000\n", r":2: '1.000' may be 1 or 1000"),
        ("rate:\n  seconds: 2\n  most: 10.000\n", r":3: '10.000' may be 10 or 10000"),
    ],
)
def test_a_guardrail_is_not_cut_or_shrunk(tmp_path, text, cause):
    (tmp_path / "rules.yaml").write_text(text)
    with pytest.raises(simdom.PackError, match=cause):
        simdom.Simulator("login", 1, guardrails=tmp_path / "rules.yaml")


def test_strftime_is_answered_with_the_way_to_print_a_date(make_pack):
    with pytest.raises(simdom.PackError, match=r'print a date as in f"\{day:%b'):
        simdom.Simulator(make_pack({"pages/home.html": "{{ today.strftime('%Y') }}"}), 1)
