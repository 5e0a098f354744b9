"""Statements and a pack's functions against CPython's `exec`."""

import textwrap
from functools import partial
from random import Random

FUNCTIONS = """
def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def even(n: int) -> bool:
    return n == 0 or odd(n - 1)

def odd(n: int) -> bool:
    return n != 0 and even(n - 1)

def gcd(a: int, b: int = 12) -> int:
    return gcd(b, a % b) if b else a

def orders(xs: list[int]) -> list[list[int]]:
    if len(xs) < 2:
        return [xs]
    found = []
    for i, x in enumerate(xs):
        for rest in orders(xs[:i] + xs[i + 1:]):
            found.append([x] + rest)
    return found

def first_over(xs: list[int], least: int) -> int | None:
    for x in xs:
        if x > least:
            return x
"""
PROGRAMS = [
    "return f'{fib(n + 5)} {even(n)} {gcd(n * 6, 9)} {gcd(b=n, a=8)} {gcd(n)}'",
    "return ' '.join(''.join(str(x) for x in xs) for xs in orders(list(range(n))))",
    "return str(first_over([1, 3], n) + 1)",
    "a, (b, c) = n, ('x', 2.5)\na, d = a + 1, a\nreturn f'{a}{b}{c}{d}'",
    "a, b = range(n)\nreturn f'{a}{b}'",
    "if n > 2:\n    found = 'big'\nreturn found",
    "for i in range(n - 1):\n    last = i\nreturn str(last)",
    "xs = [0.5, 1.5]\nxs[n - 2] += 1\nxs[0] *= 2\nreturn f'{xs[0]}{xs[1]}'",
    "xs = [0.5]\nxs[0] = n\nreturn f'{xs[0] + 0.25}'",
    "xs = [True]\nxs.append(n)\nreturn str(sum(xs))",
    "s = {1, 2}\ns.add(n)\ns.discard(1)\ns.remove(n)\nreturn ''.join(str(x) for x in sorted(s))",
    "s = {n}\ns |= {0}\nt = set(s)\ns.clear()\nreturn f'{len(s)}{len(t)}'",
    "a = [n] + [1]\nb = a + [2]\nc = a + [3]\nreturn f'{b[2]}{c[2]}{len(a)}'",
    "x = None\nif n > 1:\n    x = n\npair: tuple[int, int] = (x, 1)\nreturn str(pair[0] + 1)",
    """
    last, out = None, ''
    for word in 'a a b B b'.lower().split() + [str(n)]:
        if word != last:
            out += word
        last = word
    return out
    """,
    """
    best = None
    for x in [3, n, 2]:
        if best is None or x < best:
            best = x
    return str(best)
    """,
    """
    words, out = [], ''
    for i in range(n):
        if words:
            out += f'{words[-1]}'
        words.append(str(i))
    return out
    """,
    """
    x, total = 1, 0.0
    for i in range(n):
        total += x / 2
        if i == 1:
            x = None
    return str(total)
    """,
]
NUMBERS = ["a", "b", "n", "3", "len(xs)", "sum(xs)", "(a + b) % 7", "a * b % 11", "xs[a % 3]"]
NUMBERS += ["b // (a % 4)", "fib(a % 6)", "gcd(a, b)", "(first_over(xs, a) or 0)"]
SIMPLE = ["a = {0}", "b += {0}", "a -= {0}", "a, b = b, {0}", "a = b = {0}", "xs.append({0})"]
SIMPLE += ["xs[-1] = {0}", "xs[b % 2] += {0}", "xs.extend([{0}, a])", "xs.remove(xs[0])"]
SIMPLE += ["xs = xs[-3:]", "out += str({0})", "if {0} == 6: return out"]


def random_block(random, depth, in_loop=False):
    lines = []
    for _ in range(random.randint(1, 4)):
        number, chance = random.choice(NUMBERS), random.random()
        if depth and chance < 0.2:
            lines += [f"if {number} > {random.choice(NUMBERS)}:"]
            lines += [random_block(random, depth - 1, in_loop), "else:"]
            lines += [random_block(random, depth - 1, in_loop)]
        elif depth and chance < 0.4:
            items = random.choice([f"range({number} % 4)", "xs[:3]"])
            lines += [f"for i{depth} in {items}:", f"    a += i{depth}"]
            lines += [random_block(random, depth - 1, True)]
        elif in_loop and chance < 0.55:
            lines += [f"if {number} % 2: {random.choice(['break', 'continue'])}"]
        else:
            lines += [random.choice(SIMPLE).format(f"({number}) % 50")]
    return textwrap.indent("\n".join(lines), "    ")


def executed(program, n):
    names = {}
    exec(f"{FUNCTIONS}\ndef run(n):\n{textwrap.indent(textwrap.dedent(program), ' ')}", names)
    try:
        return names["run"](n)
    except UnboundLocalError:
        return "!"


def test_programs_equal_exec(lab, in_python):
    random = Random(2)
    programs = PROGRAMS + [
        "a, b, xs, out = n, 2, [1, n, 5], ''\n"
        + textwrap.dedent(random_block(random, 3))
        + "\nreturn f'{a} {b} {out} ' + ','.join(str(x) for x in xs)"
        for _ in range(150)
    ]
    results = lab.results(programs, 4, functions=FUNCTIONS)
    for program, found in zip(programs, results, strict=True):
        expected = [in_python(partial(executed, program, n)) for n in (1, 2, 3, 4)]
        assert ["!" if text[:1] == "!" else text for text in found] == expected, program


def test_a_target_is_worked_out_once(lab):
    functions = "def turn() -> int:\n    turns += 1\n    return turns\n"
    bodies = [
        "xs = [0, 0, 0]\nxs[turn()] += 5\nreturn f'{turns} {xs[1]}'",
        "notes[turn()].tags.append('x')\nreturn f'{turns} {len(notes[1].tags)}'",
    ]
    tables = {"notes": ({"columns": {"tags": "list[text]"}}, [{"tags": []}] * 2)}
    results = lab.results(bodies, functions=functions, session={"turns": "int"}, tables=tables)
    assert results == [["1 5"], ["1 1"]]


def test_a_variable_is_among_numbers_only_if_it_equals_one(lab):
    numbers = [0, 1, 4, 30, 31, 32, 33, 68, -1, -28, -(2**59)]
    tests = ["held == 1 or held == 4 or held == 30", "held == 0 or held == 31 or held == 68"]
    tests += [f"not ({test})" for test in tests]
    bodies = [f"held = {numbers}[n - 1]\nreturn 'y' if {test} else 'n'" for test in tests]
    results = lab.results(bodies, len(numbers), session={"held": "int"})
    assert results == [["ny"[eval(test, {"held": n})] for n in numbers] for test in tests]


def test_lists_are_values_and_never_shared(lab):
    body = "a = [1]\na.append(2)\nb = a\nb.append(3)\na.append(4)\nreturn f'{a[2]}{b[2]}{len(a)}'"
    assert lab.results([body]) == [["433"]]


def test_no_program_runs_for_ever_or_takes_all_memory(lab):
    big = "s = 'a' * 4_000_000\nt = 'a' * 3_999_999 + 'b'\nxs = [''] * 100_000\n"
    expected = {
        "return str(deep(n))": "!calls too deep",
        "return str(len(range(10**12)))": "!value too large",
        "return 'ab' * 10**12": "!bad argument",
        "return str(9 ** 9 ** 9)": "!bad argument",
        "s = 'a'\nfor i in range(99):\n    s += s\nreturn s": "!value too large",
        big + "return str(sum(s.count('b') for i in range(10**6)))": "!too much work",
        big + "return str(sum(s == t for i in range(10**6)))": "!too much work",
        big + "return str(sum(len(''.join(xs)) for i in range(10**6)))": "!too much work",
        big + "return str(len(([s] * 10_000)[::2]))": "5000",
    }
    results = lab.results(list(expected), functions="def deep(n: int) -> int: return deep(n) + 1")
    assert [found for (found,) in results] == list(expected.values())


def test_defaults_start_variables_and_fill_new_rows(lab):
    tables = {
        "users": ({"columns": {"id": "text"}}, [{"id": "ann"}, {"id": "bob"}]),
        "posts": ({"columns": {"by": "users = users['bob']", "on": "date"}}, []),
    }
    session = {"fees": "set[money] = {money('2.5'), 1}", "pair": "tuple[int, text] = (1, 'a')"}
    body = "p = posts.insert()\nreturn f'{p.by} {p.on} {list(fees)[0]} {sum(fees)} {pair[1]}'"
    assert lab.results([body], tables=tables, session=session) == [["bob 2026-03-02 1.00 3.50 a"]]
