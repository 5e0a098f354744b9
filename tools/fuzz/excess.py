"""Inputs that are far too large, too deep or too many. Each is refused quickly, or else works."""

import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from recordings import BOMBS, read
from targets import LEDGER, sealed, unsealed

from simdom import Simulator, observe

SITE = "format: 1\nhosts: [site.example]\nroutes: {/: home.html}\n"
DEEP = 20_000

Files = Mapping[str, str]


def site(more: str) -> Files:
    return {"site.yaml": SITE + more}


def home(html: str) -> Files:
    return {"pages/home.html": html}


def style(css: str) -> Files:
    return home(f"<style>{css}</style>" + "<div class=a>" * 30 + "<p>Text</p>")


def shown(expression: str) -> Files:
    return home(f"<p>{{{{ {expression} }}}}</p>")


def include(name: object, content: str = "") -> str:
    return f'<template s-include="{name}.html">{content}</template>'


def includes(count: int, each: Callable[[int], str], last: str) -> Files:
    files = {f"pages/{n}.html": each(n + 1) for n in range(count)}
    return {**files, f"pages/{count}.html": last, **home(include(0))}


def task(more: str) -> Files:
    return {"tasks.yaml": f"t: {{goal: Go., success: 'False', {more}}}"}


def doubling(count: int, first: str, each: str) -> str:
    return first + "".join(each.format(n + 1, n) for n in range(count))


def table(columns: str, data: str) -> Files:
    return {**site(f"tables: {{t: {{file: t.csv, columns: {{{columns}}}}}}}"), "t.csv": data}


PACKS: dict[str, Callable[[], Files]] = {
    "yaml aliases": lambda: site(doubling(60, "a0: &a0 [x]\n", "a{0}: &a{0} [*a{1}, *a{1}]\n")),
    "yaml merges": lambda: site(
        doubling(60, "a0: &a0 {x: 1}\n", "a{0}: &a{0} {{<<: [*a{1}, *a{1}]}}\n")
    ),
    "yaml depth": lambda: site("description: " + "[" * DEEP + "]" * DEEP),
    "yaml size": lambda: site("description: " + "x" * (3 << 20)),
    "html depth": lambda: home("<div>" * DEEP),
    "html formatting": lambda: home("".join(f"<b id={n}><p>" for n in range(2000))),
    "html tables": lambda: home("<table><tr><td colspan=999999999 rowspan=999999999>" * 2000),
    "html templates": lambda: home('<template s-if="True">' * 5000),
    "html elements": lambda: home("<br>" * 2_000_000),
    "html size": lambda: home("x" * (65 << 20)),
    "html text": lambda: home("x" * (17 << 20)),
    "elif chain": lambda: home('<p s-if="False"></p>' + '<p s-elif="False"></p>' * 5000),
    "nested loops": lambda: home(
        '<p s-for="a in range(999)">' + '<b s-for="b in range(999)">x' * 4
    ),
    "css blocks": lambda: style("@media screen {" * DEEP + "p {display: none}"),
    "css nesting": lambda: style(".a, div {" * 60 + "display: none"),
    "css doubling": lambda: style("p {" + "& & & {" * 30 + "display: none"),
    "css brackets": lambda: style("p {display: " + "(" * DEEP + "}"),
    "css selector": lambda: style(":is(" * DEEP + "p" + ")" * DEEP + "{display: none}"),
    "css backtracking": lambda: style("span " + "div " * 15 + "p {display: none}"),
    "css variables": lambda: style(
        doubling(60, "p {--a0: x;", "--a{0}: var(--a{1}) var(--a{1});") + "display: var(--a60)}"
    ),
    "include elements": lambda: includes(40, lambda n: include(n) * 2, "<br>"),
    "include text": lambda: includes(40, lambda n: include(n) * 2, "x"),
    "include long text": lambda: includes(14, lambda n: include(n) * 2, "x " * 500_000),
    "include slots": lambda: includes(
        40, lambda n: include(n, "<slot></slot>" * 2), "<slot></slot>"
    ),
    "include chain": lambda: includes(3000, include, "x"),
    "include for ever": lambda: includes(0, include, f"<p>x</p>{include(0) * 2}"),
    "include in a modal": lambda: (
        includes(
            0,
            include,
            f'<dialog s-modal open><p>x</p><template s-if="n < 99" s-let="n = n + 1">{include(0)}',
        )
        | home('<ul s-let="n = 0"><li>' + "<ul><li>" * 100 + include(0))
    ),
    "frames for ever": lambda: home('<iframe src="/"></iframe>' * 200),
    "expression size": lambda: shown("1 + " * 100_000 + "1"),
    "expression chain": lambda: shown("1 + " * 40_000 + "1"),
    "expression brackets": lambda: shown("(" * DEEP + "1" + ")" * DEEP),
    "expression signs": lambda: shown("-" * DEEP + "1"),
    "expression methods": lambda: shown("url" + ".lower()" * 2000),
    "expression power": lambda: shown("9 ** 9 ** 9 ** 9"),
    "expression text": lambda: shown("'x' * 10**12"),
    "expression lists": lambda: shown("len([[n] * 10**7 for n in range(10**6)])"),
    "endless loop": lambda: shown("sum(0 for a in range(10**6) for b in range(10**6))"),
    "endless searching": lambda: home(
        '<p s-let="t = url * 10**7">{{ sum(t.count(str(n)) for n in range(10**7)) }}'
    ),
    "endless comparing": lambda: home(
        '<p s-let="xs = [0] * 10**6">{{ any(n + 1 in xs for n in range(10**7)) }}'
    ),
    "endless calls": lambda: {
        **site(
            "functions: |\n  def f(n: int) -> int:\n"
            "    return f(n - 1) + f(n - 1) + noise(n) % 2 if n else 0"
        ),
        **shown("f(99)"),
    },
    "endless draws": lambda: task("draw: {n: 'randint(0, 9)'}, require: n < 0"),
    "endless redirects": lambda: {"site.yaml": SITE.replace("home.html", "{goto: /}")},
    "expert rules": lambda: {
        **task("expert: [{use: e40}]"),
        "experts.yaml": doubling(40, "e0: [{goto: /}]\n", "e{0}: [{{use: e{1}}}, {{use: e{1}}}]\n"),
    },
    "milestones": lambda: task(f"milestones: [{'{reached: url == url}, ' * 1000}]"),
    "tables": lambda: site(
        "tables:\n" + "".join(f"  t{n}: {{columns: {{a: int}}}}\n" for n in range(1000))
    ),
    "columns": lambda: site(
        "tables: {t: {columns: {" + "".join(f"c{n}: int, " for n in range(1000)) + "}}}"
    ),
    "type depth": lambda: site(f"session: {{x: '{'list[' * 150}int{']' * 150}'}}"),
    "pack files": lambda: {f"data/{n}": "" for n in range(100_001)},
    "data cell": lambda: table("a: text", "a\n" + "x" * (17 << 20)),
    "data number": lambda: table("a: money", "a\n" + "9" * 1_000_000),
    "data mistakes": lambda: table("a: int", "a\n" + "x\n" * 500_000),
}


def load(files: Files, folder: Path, size: int = 1) -> None:
    for name, text in {**site(""), **home("<p>Home</p>"), **files}.items():
        (folder / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "pack" / name).write_text(text)
    sim = Simulator(folder / "pack", size, threads=1)
    sim.reset([0], ids=[0])
    list(sim.step(sim.expert([0]), [0]).observations)


def zeros() -> pa.Table:
    return pa.table({"a": pa.chunked_array([np.zeros(1 << 23, np.int64)] * 80)})


def parquet_cells(folder: Path) -> None:
    (folder / "pack").mkdir()
    pq.write_table(zeros().slice(0, 201_000_000), folder / "pack/t.parquet")
    load(site("tables: {t: {file: t.parquet, columns: {a: int}}}"), folder)


def built_data(folder: Path) -> None:
    table, sink, body = zeros(), pa.BufferOutputStream(), unsealed(LEDGER)
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    body["data"]["accounts"] = bytes(sink.getvalue())
    Simulator(sealed(body), 1)


def built_page(folder: Path) -> None:
    body = unsealed(LEDGER)
    body["pages"]["home.html"] = zlib.compress(bytes(1100 << 20), 1)
    Simulator(sealed(body), 1)


def refused(*replies: str) -> None:
    """A reply raises nothing. The last is answered with an error."""
    sim = Simulator(LEDGER, 1, max_steps=99)
    sim.reset([0], task="explore")
    assert [sim.step([reply]) for reply in replies][-1].errors[0]


REPLIES = {
    "reply size": ["x" * 1_000_000 + " noop()"],
    "reply depth": ["select_option('1', " + "[" * DEEP + "]" * DEEP + ")"],
    "reply url": [f"goto('/?{'a' * 100_000}')"],
    "reply name": [f"click('{'a ' * 400_000}')"],
    "reply selector": [f"click('{':is(' * DEEP}a{')' * DEEP}')"],
    "reply tabs": ["new_tab()"] * 50,
}

EXCESSES: dict[str, Callable[[Path], object]] = {
    **{name: lambda folder, make=make: load(make(), folder) for name, make in PACKS.items()},
    **{name: lambda folder, make=make: read(make(), folder) for name, make in BOMBS.items()},
    **{name: lambda folder, sent=sent: refused(*sent) for name, sent in REPLIES.items()},
    "parquet cells": parquet_cells,
    "built data": built_data,
    "built page": built_page,
    "batch size": lambda folder: load({}, folder, 10**10),
    "observed depth": lambda folder: observe("<span>" * DEEP),
}
