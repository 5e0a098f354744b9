"""Compiled expressions against CPython. Set SIMDOM_EXAMPLES for a longer run."""

import ast
import math
import os
import re
from functools import partial, reduce
from operator import add
from random import Random

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

EXAMPLES = int(os.environ.get("SIMDOM_EXAMPLES", 8))

# Each type's forms, with ` between them. <T> is an expression of type T, in which x stands for
# an int after <T x>, and w for a text after <T w>.
GRAMMAR = {
    "int": """<int> + <int> ` <int> - <int> ` <int> * <int> ` <int> // <int> ` <int> % <int>
        ` -<int> ` +<bool> ` <bool> + <bool> ` <int> ** (<int> % 5) ` abs(<int>) ` len(<text>)
        ` len(<ints>) ` len(<set>) ` len(<pair>) ` sum(<ints>) ` sum(<ints>, <int>) ` min(<ints>)
        ` max(<set>) ` min(<int>, <int>) ` max(<int>, <int>, <int>) ` max(<ints>, default=<int>)
        ` min(<ints>, key=lambda x: <int x>) ` max(<ints>, key=abs, default=0) ` int(<float>)
        ` int(<bool>) ` round(<float>) ` round(<int>, <small>) ` <ints>[<small>] ` <pair>[0]
        ` <ints>.index(<int>) ` <ints>.count(<int>) ` <text>.find(<text>) ` <text>.count(<text>)
        ` <int> if <any> else <int> ` <int> or <int> ` <int> and <int> ` <maybe> or <int>
        ` <maybe> + 1 ` sum(<int x> for x in <ints> if <any x>) ` sum(<bool w> for w in <texts>)
        ` next((<int x> for x in <ints> if <any x>), <int>) ` next(<int x> for x in <ints>)
        ` {1: <int>, <int>: 2}[<small>] ` {'a': 1, <text>: <int>}.get(<text>, <int>)""",
    "float": """<float> + <float> ` <float> - <int> ` <int> * <float> ` <float> / <float>
        ` <int> / <int> ` <float> // <float> ` <float> % <int> ` <float> ** <small> ` -<float>
        ` abs(<float>) ` abs(<float>) ** 0.5 ` float(<int>) ` round(<float>, <small>)
        ` sum(<floats>, 0.0) ` max(<floats>) ` min(<float>, <float>) ` <floats>[<small>]
        ` <float> or <float> ` <float> if <any> else <float> ` <bool> * <float>""",
    "bool": """<int> < <int> ` <int> >= <float> ` <float> == <int> ` <float> != <float>
        ` <int> <= <int> < <int> ` <int> == <int> != <int> ` <text> < <text> ` <text> == <text>
        ` <ints> <= <ints> ` <ints> == <ints> ` <texts> > <texts> ` <pair> < <pair>
        ` <pair> != <pair> ` <set> <= <set> ` <set> > <set> ` <set> == <set> ` <maybe> is None
        ` <maybe> == <int> ` <maybe> < <int> ` <note> == <text> ` <note> is not None
        ` <int> in <ints> ` <maybe> not in <set> ` <int> in (<int>, <int>) ` <text> in <text>
        ` <text> not in <texts> ` <int> in <floats> ` <float> in <ints> ` <float> in <set>
        ` <pair> in <pairs> ` not <any> ` bool(<any>) ` bool(<any> and <any> or <any>)
        ` <bool> and <bool> ` <bool> or <bool> ` <bool> == <bool> ` any(<ints>) ` all(<texts>)
        ` any(<any x> for x in <ints>) ` all(<any w> for w in <texts> if <any w>)
        ` any([<any x> for x in <ints>]) ` <text>.startswith(<text>) ` <text>.endswith(<text>)
        ` <text>.startswith((<text>, <text>)) ` <text>.isdigit() ` <text>.isalpha()
        ` <text>.isalnum()""",
    "text": """<text> + <text> ` <text> * <small> ` <small> * <text> ` <text>[<small>]
        ` <text>[<small>:] ` <text>[<maybe>:<small>] ` <text>[::<small>] ` <text>.lower()
        ` <text>[<small>:<maybe>:-1] ` <text>.upper() ` <text>.title() ` <text>.capitalize()
        ` <text>.strip() ` <text>.strip(<text>) ` <text>.lstrip() ` <text>.rstrip(<text>)
        ` <text>.replace(<text>, <text>) ` <text>.zfill(<small>) ` <text>.join(<texts>)
        ` '-'.join(<text>) ` ''.join([<note>, <text>]) ` str(<int>) ` str(<float>) ` str(<bool>)
        ` <texts>[<small>] ` max(<texts>, key=len) ` min(<text>) ` <pair>[-1] ` <note> or <text>
        ` <note>.upper() ` <text> and <text> ` <text> if <any> else <text> ` f'{r.i}:{r.s}{r.b}'
        ` f'{r.j:,} {r.i:03d} {r.i:+} {r.b:d}' ` f'{r.f:.1f} {r.g:,} {r.f:8.2e} {r.g:.0%}'
        ` f'{{{r.t:>4}}}{r.s:.2}' ` ''.join(f'{x:,}' for x in [<int>])""",
    "ints": """[<int>, <int>, <int>] ` <ints> + <ints> ` <ints> * <small> ` <ints>[<small>:]
        ` <ints>[<maybe>:<maybe>] ` <ints>[<maybe>:<small>:<small>] ` <ints>[::-1] ` sorted(<set>)
        ` sorted(<ints>, reverse=<bool>) ` sorted(<ints>, key=lambda x: <pair x>, reverse=<bool>)
        ` list(reversed(<ints>)) ` list(range(<small>)) ` list(range(<small>, <small>, <small>))
        ` [<int x> for x in <ints> if <any x>] ` [<int xw> for x, w in <pairs>] ` <ints> or <ints>
        ` [<int xw> for w in <texts> for x in <ints w> if <any xw>] ` list((<int>, <int>))
        ` [<int x> for x in <ints>] + []""",
    "floats": """[<float>, <float>] ` [<int x> / 4 for x in <ints>] ` sorted(<floats>)
        ` <floats>[<small>:] + <floats>""",
    "texts": """[<text>, <text>] ` <text>.split() ` <text>.split(<text>) ` list(<text>)
        ` <text>.split(<text>, <small>) ` <text>.split(None, <small>) ` <text>.splitlines()
        ` sorted(<texts>) ` sorted(<texts>, key=str.lower) ` sorted(set(<texts>))
        ` [<text w> for w in <texts>] ` <texts>[::<small>] ` [<text x> for x in <ints>]""",
    "set": """{<int>, <int>} ` set(<ints>) ` <set> | <set> ` <set> & <set> ` <set> - <set>
        ` <set> ^ <set> ` {<int x> for x in <ints>} ` <set> | set()""",
    "pair": "(<int>, <text>) ` <pairs>[<small>] ` max(<pairs>) ` <pair> if <any> else <pair>",
    "pairs": """list(enumerate(<texts>)) ` list(enumerate(<text>, <int>)) ` sorted(<pairs>)
        ` list(zip(<ints>, <texts>)) ` [<pair x> for x in <ints>] ` [<pair>, <pair>]""",
    "maybe": """<int> if <any> else None ` <maybe> and <int> ` {1: <int>, 2: <maybe>}.get(<small>)
        ` {0: <maybe>, 1: <int>}[<bool>] ` {0: <maybe>}.get(<bool>, 7) ` max(<ints>, default=None)
        ` next((x for x in <ints> if <any x>), None)""",
    "note": "None if <any> else <text> ` <note> or <note>",
}
FORMS = {kind: [form.strip() for form in text.split("`")] for kind, text in GRAMMAR.items()}
LEAVES = {
    "int": ["r.i", "r.j", "r.k", "0", "1", "-3", "1000"],
    "small": ["r.k", "r.k", "0", "1", "-1", "2"],
    "float": ["r.f", "r.g", "0.5", "-2.0"],
    "bool": ["r.b", "r.b", "True", "False"],
    "text": ["r.s", "r.s", "r.t", "r.t", "''", "'a'", "' '", "'É'"],
    "ints": ["r.xs", "r.ys", "[2, 1, 2]"],
    "floats": ["[r.f, r.g]", "[0.5]"],
    "texts": ["r.ws", "[r.s, r.t]"],
    "set": ["set(r.xs)", "{r.i, r.k}"],
    "pair": ["(r.k, r.t)", "(1, 'a')"],
    "pairs": ["[(r.i, r.s), (r.k, r.t)]"],
    "maybe": ["r.m"],
    "note": ["r.o"],
}
SHOWN = {
    "ints": "','.join(str(x) for x in v)",
    "floats": "','.join(str(x) for x in v)",
    "texts": "''.join(f'<{x}>' for x in v)",
    "set": "','.join(str(x) for x in sorted(v))",
    "pair": "f'{v[0]}:{v[1]}'",
    "pairs": "''.join(f'<{a}:{b}>' for a, b in v)",
    "maybe": "'None' if v is None else str(v)",
    "note": "'None' if v is None else f'<{v}>'",
}

INTS = st.integers(-9, 9) | st.integers(-(2**40), 2**40) | st.sampled_from([2**30, 999, -1000])
FLOATS = st.floats(-1e6, 1e6).map(lambda f: f + 0.0) | st.sampled_from([0.5, 2.5, 2.675, 1e300])
TEXTS = st.text("aAb1 ,\n\t'\"\\%+éÉßİıǅΣς٣²\u0301\xa0\u2003\u2028\x1c\x85中😀", max_size=6)
COLUMNS = {
    "i": ("int", INTS),
    "j": ("int", INTS),
    "k": ("int", st.integers(-4, 4)),
    "f": ("float", FLOATS),
    "g": ("float", FLOATS),
    "b": ("bool", st.booleans()),
    "s": ("text", TEXTS),
    "t": ("text", TEXTS.map(lambda text: text[:2])),
    "xs": ("list[int]", st.lists(st.integers(-3, 3), max_size=6)),
    "ys": ("list[int]", st.lists(INTS, min_size=1, max_size=3)),
    "ws": ("list[text]", st.lists(TEXTS, max_size=4)),
    "m": ("int | None", st.none() | st.integers(-3, 3)),
    "o": ("text | None", st.none() | TEXTS.filter(bool)),
}
ROWS = st.lists(
    st.fixed_dictionaries({name: values for name, (_, values) in COLUMNS.items()}),
    min_size=10,
    max_size=10,
    unique_by=lambda row: row["s"],
)


def filled(random: Random, form: str, depth: int, names: str) -> str:
    def part(hole: re.Match) -> str:
        kind, bound = hole[1], names + (hole[2] or "")
        kind = random.choice(list(FORMS)) if kind == "any" else kind
        if depth and kind in FORMS and random.random() < 0.6:
            return f"({filled(random, random.choice(FORMS[kind]), depth - 1, bound)})"
        name = {"int": "x", "text": "w"}.get(kind, "?")
        return f"({random.choice(LEAVES[kind] + [name] * 8 * (name in bound))})"

    return re.sub(r"<([a-z]+)(?: ([xw]+))?>", part, form)


class Inexact(Exception):
    """Beyond 2**53, Python mixes ints and floats exactly, and the engine does not."""


def within_limits(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        raise OverflowError
    if isinstance(value, int) and abs(value) > 2**53:
        raise OverflowError if abs(value) > 2**59 else Inexact
    return value


class Limited(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.expr) -> ast.expr:
        return ast.Call(ast.Name("within_limits", ast.Load()), [self.generic_visit(node)], [])

    visit_Call = visit_BinOp


def plain_sum(items, start=0):
    """From 3.12 on, Python's own makes up for rounding."""
    return start + reduce(lambda a, b: within_limits(add(a, b)), items, 0)


def evaluate(expression: str, shown: str, row: dict) -> str:
    tree = ast.fix_missing_locations(Limited().visit(ast.parse(expression, mode="eval")))
    names = {"r": type("Row", (), row), "within_limits": within_limits, "sum": plain_sum}
    return eval(shown, {"v": eval(compile(tree, "expression", "eval"), names)})


@settings(
    max_examples=EXAMPLES,
    deadline=None,
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(rows=ROWS, seed=st.integers(0, 2**64), depth=st.sampled_from([1, 0, 2, 3]))
def test_every_form_equals_eval(lab, in_python, rows, seed, depth):
    random = Random(f"{seed}{rows}")
    cases = [
        (filled(random, form, depth, ""), SHOWN.get(kind, "str(v)"))
        for kind, forms in FORMS.items()
        for form in forms
    ]
    columns = {name: kind for name, (kind, _) in COLUMNS.items()}
    results = lab.results(
        [f"r = inputs[n]\nv = {expression}\nreturn '=' + ({shown})" for expression, shown in cases],
        len(rows),
        tables={"inputs": ({"columns": columns}, rows)},
    )
    wrong = {}
    for (expression, shown), found in zip(cases, results, strict=True):
        for row, result in zip(rows, found, strict=True):
            try:
                expected = in_python(partial(evaluate, expression, f"'=' + ({shown})", row))
            except Inexact:
                continue
            if expected != (result if result.startswith("=") else result[:1]):
                used = {name: row[name] for name in re.findall(r"\br\.(\w+)", expression)}
                wrong[expression] = f"{expression} with {used}: {result!r}, not {expected!r}"
    assert not wrong, "\n".join(sorted(wrong.values(), key=len)[:10])


def test_a_remembered_zero_is_not_given_for_the_other(lab):
    assert lab.results(["return str(0.0 * (3 - 2 * n))"], 2) == [["0.0", "-0.0"]]


def test_a_piece_is_found_at_every_place_of_a_long_text(lab):
    texts = [
        ("axb" * 40)[:at] + piece + "a" * after
        for piece in ("ab", "é", "a" * 40 + "c")
        for at in (0, 30, 31, 32, 63, 97)
        for after in (0, 1, 33)
    ]
    checks = [f"{piece!r} in {text!r}" for text in texts for piece in ("ab", "é", "ac")]
    expected = [str(eval(check)) for check in checks]
    assert [
        found[0] for found in lab.results([f"return str({check})" for check in checks])
    ] == expected
