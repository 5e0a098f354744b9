"""What kernels do of dates, patterns, letter case and decoding, against CPython and RE2."""

from datetime import date
from random import Random
from urllib.parse import unquote_plus

import re2

import simdom

PATTERNS = [
    r"[^@ ]+@[^@ ]+[.][a-z]+",
    r"[0-9]{1,3}([.][0-9]{1,2})?",
    r"(ab)+a?",
    r"(a{2}|1)*",
    r"a{3,}b*?\d{2}",
    r"^\w*\s?é+$|aaa.a",
    r"(?i)A+[[:digit:]]*\b",
    r"[]a]{2}[^]1]+\.?",
]
SIGNS = [*"aaab11.@ éÉ]", "aaaa", "ab", "@a.", "Σ", "ß", "İ", "²"]
SAYS = {
    "lower()": str.lower,
    "upper()": str.upper,
    "isdigit()": str.isdigit,
    "isalnum()": str.isalnum,
    "find('a')": lambda text: text.find("a"),
}


def test_patterns_and_text_methods_equal_re2_and_python(lab):
    random = Random(5)
    texts = ["".join(random.choices(random.sample(SIGNS, 3), k=n % 7)) for n in range(1500)]
    texts += ["aaab11", "aaaaaaaaa11", "111.11", "1111.1", "ab@ab.ab", "aaaaaa", "aaaaa", "]a.b"]
    bodies = [f"return str(matches({pattern!r}, rows[n].t))" for pattern in PATTERNS]
    bodies += [f"return str(rows[n].t.{call})" for call in SAYS]
    oracles = [lambda text, p=p: bool(re2.fullmatch(p, text)) for p in PATTERNS] + [*SAYS.values()]
    tables = {"rows": ({"columns": {"t": "text"}}, [{"t": text} for text in texts])}
    results = lab.results(bodies, len(texts), tables=tables)
    for body, oracle, found in zip(bodies, oracles, results, strict=True):
        assert found == [str(oracle(text)) for text in texts], body
        assert len(set(found)) > 1, body


def test_long_texts_are_measured_and_cut_into_lines_as_python_does(lab):
    random, signs = Random(8), [*"ab é日😀\n\r\x0b\x1c\x1f\x85\u2028€", "\r\n", "plain words " * 3]
    texts = ["".join(random.choices(random.sample(signs, 4), k=n % 80)) for n in range(240)]
    says = ["len({})", "'|'.join([str(len(line)) for line in {}.splitlines()])"]
    tables = {"rows": ({"columns": {"t": "text"}}, [{"t": text} for text in texts])}
    bodies = [f"return str({said.format('rows[n].t')})" for said in says]
    expected = [[str(eval(said.format(repr(text)))) for text in texts] for said in says]
    assert lab.results(bodies, len(texts), tables=tables) == expected


def test_the_calendar_is_that_of_datetime(lab):
    day = "date(1, 1, 1) + (n - 1) * (n - 1) // 2"
    body = (
        f"d = {day}\nreturn f'{{d}} {{d:%a %y}} {{date(d.year, d.month, d.day) == date(str(d))}}'"
    )
    (found,) = lab.results([body], 2704)
    days = (date.fromordinal(1 + n * n // 2) for n in range(2703))
    assert found[:-1] == [f"{day} {day:%a %y} True" for day in days]
    assert found[-1].startswith("!")
    (leap,) = lab.results(["return str(date(f'{1890 + n}-02-29') is not None)"], 120)
    assert leap == [str(year % 4 == 0 and year != 1900) for year in range(1891, 2011)]


def test_a_query_is_decoded_as_urllib_does(make_pack):
    random, page = Random(2), "<title>T</title><a href='/?{{ q }}'>Again</a>"
    site = "format: 2\nhosts: [s.example]\nroutes: {/: {page: home.html, query: {q: text}}}\n"
    codes = "41 80 8F 90 9F A0 BF C0 C2 E0 ED EF F0 F4 F5".split()
    queries = ["%" + "%".join(random.choices(codes, k=n % 4 + 1)) for n in range(3000)]
    sim = simdom.Simulator(make_pack({"site.yaml": site, "pages/home.html": page}), len(queries))
    sim.reset(range(len(queries)))
    sim.step([f"goto('/?q={query}')" for query in queries])
    urls = sim.step(["click('Again')"] * len(queries)).urls
    found = [unquote_plus(url.partition("?")[2], errors="strict") for url in urls]
    assert found == [*map(unquote_plus, queries)]
