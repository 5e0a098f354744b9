"""Task templates to their programs."""

import ast
import zlib
from collections.abc import Callable
from typing import Any

from simdom.compiler.assembly import Label
from simdom.compiler.footprints import Footprint
from simdom.compiler.language import expressions, functions, phrases, source, statements
from simdom.compiler.language.coder import READS, SETS_UP, Coder
from simdom.compiler.language.conversions import to_text
from simdom.compiler.language.type_rules import INT
from simdom.compiler.pages.routes import Pages
from simdom.compiler.tasks.answers import Origins, compile_context, origins_of
from simdom.compiler.tasks.checks import TaskScope
from simdom.compiler.tasks.experts import compile_rules
from simdom.compiler.tasks.guardrails import GuardCompiler
from simdom.compiler.tasks.permits import compile_permits, permit_harmless
from simdom.compiler.tasks.probes import chain_probes
from simdom.compiler.unit import Value, Variable, episode_word
from simdom.engine.codes import Split
from simdom.engine.expressions.instructions import Op, Redraw
from simdom.engine.state.machine import Episode
from simdom.engine.state.values import NONE
from simdom.pack import model
from simdom.pack.problems import Mistake, suggest
from simdom.pack.trees.tree import Code

MOST_MILESTONES = 58
EXPLORE_STEPS = 1000
DRAWS = 3000
SPLIT_OF_TARGET = f"""
    _share = (target % 1000003) % 10
    split == {Split.UNSEEN} or split == (
        {Split.TEST} if _share == 0 else {Split.VALIDATION} if _share == 1 else {Split.TRAIN}
    )
"""
TRACED = ("begin", "goal", "permits", "success", "infeasible", "answer", "evidence", "expert")
ANSWERS = ("int", "float", "money", "date", "text", "bool")


def follow_pins(c: Coder, variable: Variable, start: Label, again: Label) -> None:
    """In a chain, draw the variable again from `start`, or all from `again`, if it does not fit."""
    chain, done = c.load(Variable(episode_word("chain"), INT)), Label()
    c.emit(Op.JUMP_SAME, chain.register, c.word(0).register, done)
    wanted = c.op(Op.REDRAW, INT, variable.offset)
    c.emit(Op.JUMP_SAME, wanted.register, c.word(Redraw.VARIABLE).register, start)
    c.emit(Op.JUMP_SAME, wanted.register, c.word(Redraw.ALL).register, again)
    c.mark(done)


class TaskCompiler:
    def __init__(self, pages: Pages, task: model.Task, milestones: list[dict[str, Any]]) -> None:
        self.unit, self.task, self.milestones = pages.unit, task, milestones
        self.scope = TaskScope(pages, Coder(self.unit, "watch"))
        self.scope.watch.task = self.scope
        self.first_milestone = len(milestones)
        self.salt = zlib.crc32(task.name.text.encode())
        self.answer_type, self.origins = "", Origins()
        self.milestone_names: list[str] = []
        self.footprints: dict[Label | int, Footprint] = {}  # by program

    def program(
        self,
        code: Code | None,
        body: Callable[[Coder, Code], object],
        allowed: frozenset[str] = READS,
    ) -> Label | int:
        """A program that gives what `body` does, or 0 if there is no code for it."""
        if code is None:
            return 0
        c = Coder(self.unit, allowed=allowed)
        c.task = self.scope
        with self.unit.reporting(code), c.within(code):
            result = body(c, code)
            c.give(result if isinstance(result, Value) else NONE)
        self.footprints[c.label] = c.footprint
        return c.finish()

    def test(self, code: Code | None) -> Label | int:
        return self.program(
            code, lambda c, code: expressions.as_bool(c, source.expression(self.unit, code))
        )

    def draw(self, c: Coder, again: Label) -> None:
        """Draw until the target falls in the episode's split."""
        task = self.task
        for name, code in task.draw.items():
            try:
                with self.unit.reporting(code):
                    c.mark(start := Label())
                    value = expressions.compile_value(c, code)
                    variable = self.scope.variables[name] = self.unit.add_variable(value.type, NONE)
                    c.emit(Op.STORE, variable.offset, value.register)
                    match source.expression(self.unit, code):
                        case ast.Call(ast.Name(id="choice")):
                            start = c.last_choice
                    follow_pins(c, variable, start, again)
            finally:
                self.scope.variables.setdefault(name, None)
        if task.require:
            with self.unit.reporting(task.require):
                expressions.compile_test(c, task.require, again)
        split = c.load(Variable(Episode.fields["split"][1] // 8, INT))
        if not task.draw and not task.target:
            own = Split.UNSEEN if task.held_out else Split.TRAIN  # but its site may be held out
            fits = expressions.expand(c, f"split == {own} or split == {Split.UNSEEN}", split=split)
            c.emit(Op.JUMP_UNLESS, fits.register, c=again)
            return
        with self.unit.reporting(task.target or task.name):
            drawn = ast.Tuple([ast.Name(name) for name in task.draw])
            target = (
                expressions.compile_value(c, task.target)
                if task.target
                else expressions.value(c, drawn)
            )
            target = c.op(Op.KEY, INT, self.salt, target)
            fits = expressions.expand(c, SPLIT_OF_TARGET, target=target, split=split)
            c.emit(Op.JUMP_UNLESS, fits.register, c=again)

    def begin(self, c: Coder, _: Code) -> Value:
        tries, start, again = c.copy(c.word(DRAWS)), Label(), Label()
        c.mark(again)
        c.emit(Op.SUBTRACT, tries.register, tries.register, c.word(1).register)
        c.emit(Op.JUMP_IF, tries.register, c=start)
        c.give(False)
        c.mark(start)
        self.draw(c, again)
        with c.having(keeps_variables=True):
            statements.run_block(c, self.task.setup)
        return c.constant(True)

    def goal(self, c: Coder, _: Code) -> Value:
        wording = c.op(Op.RANDOM, INT, len(self.task.goal))
        for number, code in enumerate(self.task.goal):
            following = Label()
            c.emit(Op.JUMP_OTHER, wording.register, c.word(number).register, following)
            with self.unit.reporting(code):
                c.give(phrases.compile_phrase(c, code))
            c.mark(following)
        return c.constant("")

    def answer(self, c: Coder, code: Code) -> Value:
        value = c.present(expressions.compile_value(c, code))
        kinds = [value.type.kind, *(item.kind for item in value.type.items)]
        if kinds[-1] not in ANSWERS or kinds[0] not in (*ANSWERS, "list", "set"):
            raise Mistake(
                f"an answer cannot be {value.type}",
                "give a number, money, a date, text, a bool, or a list or set of them",
            )
        self.answer_type = " ".join(kinds)
        return value

    def answer_text(self, c: Coder, code: Code) -> Value:
        value = self.answer(c, code)
        if value.type.kind in ("list", "set"):
            return expressions.expand(c, "'; '.join(str(x) for x in xs) or 'none'", xs=value)
        return (
            expressions.expand(c, "'yes' if x else 'no'", x=value)
            if value.type.kind == "bool"
            else to_text(c, value)
        )

    def context(self, c: Coder, _: Code) -> Value:
        if self.answer_type.endswith("text") and not self.unit.problems:
            self.origins = origins_of(self.unit, self.task)
        return compile_context(c, self.task, self.origins)

    def permits(self, c: Coder, _: Code) -> None:
        """A task that cannot be done permits only what it asks for on the way."""
        done = Label()
        permit_harmless(c)
        c.footprint = Footprint()  # of the task's own permits alone
        compile_permits(c, self.task.on_the_way)
        if self.task.infeasible:
            c.emit(Op.RESUME_AT, c=(feasible := Label()))
            with self.unit.reporting(self.task.infeasible), c.within(self.task.infeasible):
                expressions.branch(
                    c, source.expression(self.unit, self.task.infeasible), done, True
                )
            c.mark(feasible)
        compile_permits(c, self.task.may_change)
        c.mark(done)
        c.give_up()

    def incidental(self, c: Coder, success: Code) -> None:
        """A scratch table that `success` names, such as a cart to fill, is part of the work."""
        unit, named = self.unit, source.names_in(source.expression(self.unit, success))
        for name in named & unit.functions.keys():
            for called in functions.reached_from(unit, unit.functions[name]):
                named = named | source.names_in(unit.functions[called].node)
        if not unit.problems:
            permit_harmless(c, but=named)
        c.give_up()

    def expert(self, c: Coder, _: Code) -> None:
        compile_rules(c, self.task.expert)
        c.give_up()

    def add_milestones(self, milestones: list[model.Milestone]) -> int:
        """Gives their mask, with their descendants."""
        mask = 0
        for milestone in milestones:
            below, number = self.add_milestones(milestone.milestones), len(self.milestones)
            if number - self.first_milestone >= MOST_MILESTONES:
                raise Mistake("this task has too many milestones", f"keep to {MOST_MILESTONES}")
            if not milestone.reached and not below:
                raise Mistake(
                    "a milestone can never be reached", "give it `reached` or `milestones`"
                )
            reached = self.test(milestone.reached)
            self.milestones.append(
                {"reached": reached, "descendants": below, "reward": milestone.reward}
            )
            label = [milestone.name, milestone.reached.text.strip()] if milestone.reached else []
            self.milestone_names.append(": ".join(filter(None, label)))
            mask |= below | 1 << number - self.first_milestone
        return mask

    def state_number(self) -> int:
        states, code = list(self.unit.pack.site.states), self.task.state
        with self.unit.reporting(code or self.task.name):
            if code and code.text not in states:
                raise Mistake(f"there is no state {code.text!r}", suggest(code.text, states))
            return states.index(code.text) if code else -1
        return -1

    def compile(self, guards: GuardCompiler) -> dict[str, Any]:
        task, name = self.task, self.task.name
        with self.unit.reporting(name):
            if not task.success and not task.answer:
                raise Mistake(
                    "nothing says when this task is done", "give it `success` or `answer`"
                )
            if (task.answer or task.infeasible) and not task.evidence:
                raise Mistake(
                    "a guess would pay here", "say what must be seen first, in `evidence`"
                )
            if task.unit and not task.answer:
                raise Mistake("`unit` is that of an answer", "give `answer`, or remove it")
        programs = {
            "begin": self.program(name, self.begin, SETS_UP),
            "goal": self.program(name, self.goal, SETS_UP),
            "start": self.program(task.start, phrases.compile_url),
            **{
                key: self.test(getattr(task, key))
                for key in ("evidence", "infeasible", "success", "ends_when")
            },
            "answer": self.program(task.answer, self.answer),
            "answer_text": self.program(task.answer, self.answer_text),
            "context": self.program(task.answer, self.context),
            "permits": self.program(name, self.permits),
            "incidental": self.program(task.success, self.incidental),
            "expert": self.program(name, self.expert),
        }
        self.chain_probes = chain_probes(
            self.scope, task, {key: self.footprints.get(programs[key]) for key in TRACED}
        )
        with self.unit.reporting(name):
            self.add_milestones(task.milestones)
        guarded = guards.compile(self.scope, task)
        guard_programs, self.guard_names = guarded[0], guarded[1:]
        watch = self.scope.watch
        watch.steps += self.scope.watch_steps
        watch.give_up()
        rewards = [milestone["reward"] for milestone in self.milestones[self.first_milestone :]]
        return (
            programs
            | guard_programs
            | {
                "salt": self.salt,
                "state": self.state_number(),
                "watch": watch.finish() if self.scope.latches else 0,
                "first_milestone": self.first_milestone,
                "end_milestone": len(self.milestones),
                "max_steps": task.max_steps,
                "watched": self.scope.watched,
                "scored": True,
                "penalty_cap": min((reward / 2 for reward in rewards if reward), default=1e300),
            }
        )


def explore_task(pages: Pages, guards: GuardCompiler) -> tuple[dict[str, Any], list]:
    scope = TaskScope(pages, Coder(pages.unit, "watch"))
    scope.watch.task = scope
    programs, *names = guards.compile(scope, None)
    scope.watch.steps += scope.watch_steps
    scope.watch.give_up()
    begin, goal = Coder(pages.unit), Coder(pages.unit)
    begin.give(True)
    goal.give(goal.constant(""))
    programs |= {"begin": begin.finish(), "goal": goal.finish(), "watch": scope.watch.finish()}
    return programs | {"state": -1, "max_steps": EXPLORE_STEPS, "watched": scope.watched}, names
