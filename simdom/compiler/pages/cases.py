"""The cases of a transition or route: the first that holds checks, does and goes."""

from simdom.compiler.assembly import Label
from simdom.compiler.language import expressions, phrases, statements
from simdom.compiler.language.coder import Coder
from simdom.engine.codes import Outcome
from simdom.engine.expressions.instructions import Op
from simdom.pack import model
from simdom.pack.problems import Mistake, suggest

REPORT = "_errors = _errors + [field, message]\nerrors = errors + [message]\nNone"


def compile_check(c: Coder, check: model.Check) -> None:
    failed, passed = Label(), Label()
    with c.unit.reporting(check.require):
        expressions.compile_test(c, check.require, failed)
    c.jump(passed)
    c.mark(failed)
    with c.unit.reporting(check.field or check.message):
        field = check.field.text if check.field else ""
        if field and c.form is not None and field not in c.form:
            raise Mistake(f"the form has no field {field!r}", suggest(field, c.form))
        message = phrases.compile_phrase(c, check.message)
        expressions.expand(c, REPORT, field=c.constant(field), message=message)
    c.mark(passed)


def compile_cases(c: Coder, cases: list[model.Case], usual: Outcome) -> None:
    """`usual` is the outcome of a case with no `goto`."""
    for case in cases:
        following, outcome = Label(), Outcome.UPDATE if case.in_place and usual else usual
        with c.having(names=dict(c.names)):
            if case.when:
                with c.unit.reporting(case.when):
                    expressions.compile_test(c, case.when, following)
            if case.checks or c.form is not None:
                expressions.expand(c, "_errors = []\nerrors = []\nNone")
            for check in case.checks:
                compile_check(c, check)
            if case.checks:
                valid = Label()
                c.emit(Op.JUMP_UNLESS, expressions.name_value(c, "errors").register, c=valid)
                c.give(Outcome.SENT_BACK if outcome == Outcome.RELOAD else Outcome.REJECTED)
                c.mark(valid)
            statements.run_block(c, case.do)
            if case.goto:
                with c.unit.reporting(case.goto):
                    c.give(phrases.compile_url(c, case.goto))
            c.give(outcome)
        c.mark(following)
    c.give(Outcome.PASS)
