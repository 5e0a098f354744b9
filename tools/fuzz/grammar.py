"""Random expressions over the ledger pack. Most have the right types, and many have bad values."""

import re
from random import Random

FORMS = {
    "I": """0; 1; -1; 7; n; n + 2**58; 10**9; len(L); len(T); len(Q); (I + I); (I * I); (I // I)
        (I % I); (I ** I); -I; L[I]; sum(L); max(L); min(I, I); round(F); round(I, I); int(F)
        (int(T) or 0); T.find(T); T.count(T); L.index(I); R.id; (D - D); D.year; D.weekday()
        noise(I, T); (I if B else I); {T: I}[T]; (I, T)[0]; next(x for x in L if B); abs(I)""",
    "F": "0.5; 1e308; (F * F); (I / I); (F ** F); (F % F); float(I); round(F, I); float(T) or 0.0",
    "M": "money(F); R.balance; (M * I); (M / I); (M * F); (M - M); sum(r.balance for r in Q)",
    "D": "today; (D + I); date(I, I, I); date(9999, 12, 31); (date(T) or today); max(D, D)",
    "T": """''; 'a b'; 'é😀'; '(a*)*'; '\\n'; '\\0'; '\\ud800'; url; R.name; (T + T); (T * I)
        T[I]; T[I:I]; T[::I]; str(I); str(F); str(M); str(D); T.upper(); T.title(); T.strip(T)
        T.zfill(I); T.replace(T, T); T.join(W); W[I]; f"{n:,}"; f"{n:099999999999d}"
        f"{n / 3:.400f}"; f"{today:%b %-d}"; url_with(q=T)""",
    "B": """True; (I < I); (T in T); (I in L); (not B); (B and B); (L == L); (M > I); matches(T, T)
        any(B for x in L); T.isdigit(); (R is None); R.frozen; T.startswith(T); (W < W)""",
    "L": """[1, 2]; [I]; list(range(I)); list(range(I, I, I)); (L + L); (L * I); L[I:I]; L[::I]
        sorted(L); list(reversed(L)); [I for x in L]; [x for x in L if B]; sorted(set(L) ^ set(L))
        [x + y for x, y in zip(L, L)]; [x for x, y in enumerate(W, I)]""",
    "W": "['a']; T.split(); T.split(T); T.splitlines(); sorted(W, key=lambda w: I); list(T); W * I",
    "R": "accounts[1]; accounts[I]; Q[I]; min(Q, key=lambda r: M); accounts.get(name=T)",
    "Q": "list(accounts); [r for r in accounts if r.name == T]; sorted(Q, key=lambda r: T); Q[I:I]",
}
STATEMENTS = ["n = I", "flash(T)", "notes.insert(body=T)", "R.balance = M", "accounts.delete(R)"]
STATEMENTS += ["R.name = T", "x = L; x[I] = I; n = len(x)", "stars.insert(account=R)"]
CHOICES = {kind: re.split(r"; |\n +", forms) for kind, forms in FORMS.items()}
HOLE = re.compile(rf"\b[{''.join(FORMS)}]\b")


def filled(form: str, dice: Random, depth: int) -> str:
    def fill(hole: re.Match[str]) -> str:
        forms = CHOICES[hole[0] if dice.random() < 0.97 else dice.choice(list(CHOICES))]
        if depth <= 0:
            forms = [each for each in forms if not HOLE.search(each)] or forms
        return f"({filled(dice.choice(forms), dice, depth - 1)})"

    return HOLE.sub(fill, form)


def statement(dice: Random) -> str:
    return filled(dice.choice(STATEMENTS), dice, dice.randint(1, 3))
