"""Finding the arithmetic that gives a figure from those that were shown.

With enough figures, some sum gives any value. So a working is taken only if the others of its form
seldom come near the value, which makes it unlikely to be a coincidence.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from operator import add, mul, sub, truediv
from typing import Any, NamedTuple

import numpy as np

from simdom.reasons.figures import Figure, Kind

N, M, P, D, T = Kind.NUMBER, Kind.MONEY, Kind.PERCENT, Kind.DATE, Kind.TIME
REACH, MOST_NEAR, FEW = 20, 2, 8  # see `_is_telling`
LARGEST = 1e15
ROUND_UNITS = (1000, 100, 10, 5, 1, 0.5, 0.1, 0.01, 0.001)
MOST_PAIRED, MOST_TRIPLED, MOST_ADDED, MOST_SIGNED = 40, 12, 16, 9  # figures
FEWEST_TRIPLED = 4  # for a target of few digits

_ALIKE = {(N, N): N, (M, M): M}
_SCALED = {(N, N): N, (M, N): M}
_SHARES = {(N, P): N, (M, P): M}
_LATER = {(D, Kind.DAYS): D, (T, Kind.MINUTES): T}
_OPERATIONS: list[tuple[str, Callable[[float, float], float], dict[tuple[Kind, Kind], Kind]]] = [
    ("{} + {}", add, _ALIKE),
    ("{} - {}", sub, _ALIKE),
    ("{} × {}", mul, _SCALED),
    ("{} ÷ {}", truediv, _SCALED | {(M, M): N}),
    ("{1} of {0}", lambda a, b: a * b / 100, _SHARES),
    ("{} plus {}", lambda a, b: a * (1 + b / 100), _SHARES),
    ("{} less {}", lambda a, b: a * (1 - b / 100), _SHARES),
    ("{} + {}", add, _LATER),
    ("{} - {}", sub, _LATER),
    ("from {1} to {0}", sub, {(D, D): Kind.DAYS, (T, T): Kind.MINUTES}),
    ("the days from {1} to {0}", sub, {(D, D): N}),
    ("the minutes from {1} to {0}", sub, {(T, T): N}),
]


class Term(NamedTuple):
    """A figure as `form` writes it, with `source` for where it was; or a form of other terms."""

    kind: Kind
    value: float
    form: str
    parts: tuple["Term", ...] = ()
    source: Any = None

    def __str__(self) -> str:
        texts = (f"({part})" if part.parts else str(part) for part in self.parts)
        return self.form.format(*texts) if self.parts else self.form

    @property
    def sources(self) -> list[Any]:
        return [found for part in self.parts for found in part.sources] or [self.source]


class _Candidates(NamedTuple):
    values: np.ndarray
    term: Callable[[int], Term]


def _combined(lefts: Sequence[Term], rights: Sequence[Term]) -> Iterator[Term]:
    for a, b in product(lefts, rights):
        if b.value and a is not b and not any(p is b for p in a.parts) and a not in b.parts:
            for form, operation, kinds in _OPERATIONS:
                is_idle = b.value == 1 and operation in (mul, truediv)
                if (kind := kinds.get((a.kind, b.kind))) and not is_idle:
                    if (value := operation(a.value, b.value)) >= 0:
                        yield Term(kind, value, form, (a, b))


def _total(terms: Sequence[Term], signs: Sequence[int]) -> Term:
    signed = sorted(zip(signs, terms, strict=True), key=lambda pair: -pair[0])
    used = [(sign, term) for sign, term in signed if sign]
    form = "".join(" + {}" if sign > 0 else " - {}" for sign, _ in used).removeprefix(" + ")
    value = sum(sign * term.value for sign, term in used)
    return Term(terms[0].kind, value, form.strip(), tuple(term for _, term in used))


def _totals(column: Sequence[Term]) -> list[Term]:
    """A column's sum, what is left once its negative figures are set against it, and its mean."""
    if len(column) < 2 or column[0].kind not in (N, M):
        return []
    total, signs = _total(column, [1] * len(column)), [1 - 2 * t.source.is_negative for t in column]
    net = max(
        _total(column, signs), _total(column, [-sign for sign in signs]), key=lambda t: t.value
    )
    mean = Term(total.kind, total.value / len(column), f"{{}} ÷ {len(column)}", (total,))
    return [total, *[net] * (net.value != total.value), mean]


def _subsets(terms: Sequence[Term], signs: Sequence[int]) -> _Candidates:
    values = np.zeros(1)
    for term in terms:
        values = np.add.outer(values, np.multiply(signs, term.value)).ravel()
    shape = [len(signs)] * len(terms)
    return _Candidates(
        values, lambda n: _total(terms, [signs[int(i)] for i in np.unravel_index(n, shape)])
    )


def _listed(terms: Iterator[Term] | list[Term], target: Figure) -> _Candidates:
    kinds = (target.kind,) if target.kind in (D, T) else (N, M)
    fitting = [term for term in terms if term.kind in kinds]
    return _Candidates(np.array([term.value for term in fitting]), fitting.__getitem__)


def _stages(
    target: Figure, columns: list[list[Term]], pools: list[list[Term]]
) -> Iterator[_Candidates]:
    """From the simplest forms on."""
    totals = [total for column in columns for total in _totals(column)]
    yield _listed(totals, target)
    pools = [[*{(t.kind, t.value): t for t in [*totals, *pool[::-1]]}.values()] for pool in pools]
    for pool in pools:
        if len(pool) <= MOST_PAIRED:
            yield _listed(_combined(pool, pool), target)
    for kind in (M, N) if target.kind in (M, N) else ():
        alike = [[term for term in group if term.kind == kind] for group in columns]
        for terms in [*alike, [term for group in alike for term in group]]:
            for signs, most in ((0, 1), MOST_ADDED), ((0, 1, -1), MOST_SIGNED):
                if 2 < len(terms) <= most:
                    yield _subsets(terms, signs)
    for pool in pools:
        if len(pool) <= (MOST_TRIPLED if target.is_telling else FEWEST_TRIPLED):
            pairs = [*_combined(pool, pool)]
            yield _listed([*_combined(pairs, pool), *_combined(pool, pairs)], target)


def _is_telling(values: np.ndarray, target: float) -> bool:
    """Whether there are FEW values, or MOST_NEAR others at most among its round neighbours."""
    unit = next((u for u in ROUND_UNITS if abs(target / u - round(target / u)) < 1e-6), 1)
    unit = max(unit, np.gcd.reduce((values * 1000).round().astype(np.int64)) / 1000)
    steps = (np.unique(values) - target) / unit
    is_near = (abs(steps - steps.round()) < 1e-6) & (abs(steps) <= REACH) & (abs(steps) > 0.5)
    return len(steps) <= FEW or is_near.sum() <= MOST_NEAR


def work_out(target: Figure, columns: list[list[Term]], pools: list[list[Term]]) -> Term | None:
    """A term that comes to the target, to its last digit. `columns` hold figures that may be
    added up. `pools` hold those that may be combined, and the likeliest pool is the first.
    """
    digits = len(target.text.partition(".")[2]) if target.kind in (M, N) else 0
    for exact, term in _stages(target, columns, pools):
        values = (exact + 1e-9).round(digits).clip(max=LARGEST)
        hits = np.flatnonzero(abs(values - target.value) < 1e-6)
        if len(hits) and _is_telling(values, target.value):
            best = term(hits[abs(exact[hits] - target.value).round(6).argmin()])
            if len(best.sources) > 1:
                return best
    return None
