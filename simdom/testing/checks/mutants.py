"""The expert's own run with one change. It must fail, unless its outcome is as right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from simdom.engine.verbs import Verb
from simdom.testing.checks.crawl import Crawl, going_to
from simdom.testing.checks.draws import says
from simdom.testing.checks.shortcuts import nearby
from simdom.testing.controls import TICKS, Control, Controls
from simdom.testing.inside import Changes
from simdom.testing.moves import (
    RECOVERY,
    Move,
    act_of,
    follow,
    gestures,
    label_of,
    reply,
    sample_text,
)
from simdom.testing.outcomes import Yardstick, describe
from simdom.testing.runs import Run
from simdom.testing.stage import EXPERT, Actor, Policy, Trial, expert, in_turn, saying
from simdom.testing.study import Study

OPEN_ENDED = "open_ended"  # the tag of a task whose goal leaves a choice to the policy
PEERS, EVERY = 2, 6  # other items to try in place of the right one, and as well as it
NEIGHBOURS = 3
ONWARD = 12  # steps


class Mutant(NamedTuple):
    """`is_wrong` judges the changes that it has made, if the task accepts them."""

    kind: str
    what: str
    trial: Trial
    is_wrong: Callable[[Changes], object]


def following(moves: Sequence[Move]) -> Policy:
    return lambda actor: follow(actor, moves)


class Script:
    """One of the expert's runs, with the page before each move."""

    def __init__(self, study: Study, crawl: Crawl, run: Run) -> None:
        self.study, self.crawl, self.run, self.random = study, crawl, run, study.random
        self.pages: list[Controls] = []
        self.is_open = OPEN_ENDED in study.inquiry.stage.sim.tasks[study.task].tags
        self.acting = run.steps - (act_of(run.last.reply).verb in (Verb.STOP, Verb.INFEASIBLE))
        self.earlier: Changes | None = None
        study.inquiry.stage.play([Trial(run.start, self._read)])
        moves = enumerate(map(Move.of, run.replies, run.observations, self.pages))
        self.moves = [RECOVERY if run.turns[n].interrupted else move for n, move in moves]
        assert run.changes
        self.is_question = study.solved[run].answer is not None
        earlier = None if self.is_question else self.earlier
        self.yardstick = Yardstick(study.inquiry.inside, crawl.incidental, run.changes, earlier)

    def _read(self, actor: Actor) -> Iterator[str]:
        for number, text in enumerate(self.run.replies):
            self.pages.append(actor.controls)
            if number == self.run.less_recovery(self.acting) - 1:
                self.earlier = actor.changes
            yield text

    def finish(self, actor: Actor) -> Iterator[str]:
        """The expert ends a run that has one more write, unless it would have to undo that."""
        for _ in range(self.run.steps + ONWARD):
            if actor.run.writes <= self.run.writes + 1:
                yield EXPERT

    def trial(self, steps: int, *policies: Policy) -> Trial:
        return Trial(self.run, in_turn(*policies), steps)

    def instead(self, number: int, *replies: str) -> Trial:
        return self.trial(number, saying(*replies), following(self.moves[number + 1 :]))

    def move_on(self, number: int, control: Control) -> Move:
        label = label_of(self.run.observations[number], control.id)
        return Move(replace(self.moves[number].act, element=control.id), label, control)

    def is_asked(self, label: str, value: str | None) -> bool:
        """Whether the task decides a field: the goal gives its value, or the seed varies it.

        A value that the expert always types, and no goal gives, is only there to fill the form.
        """
        values, given = set(), []
        for run in self.study.solved:
            if not self.study.solved[run].infeasible and any(label in p for p in run.observations):
                acts = zip(run.observations, map(act_of, run.replies), strict=False)
                own = [act.text for page, act in acts if f"[{act.element}] {label}" in page]
                values.add(own[-1] if own else None)
                given += [says(run.goal, text or label.partition(" ")[2]) for text in own[-1:]]
        is_given = value is not None and bool(given) and all(given)
        return bool(label) and (is_given or (len(values) > 1 and not self.is_open))

    def changes_field(self, label: str, value: str | None, changes: Changes) -> bool:
        return self.yardstick.differs(changes) and self.is_asked(label, value)

    def changes_item(self, changes: Changes) -> bool:
        return self.yardstick.elsewhere(changes) and not self.is_open

    def changes_anything(self, changes: Changes) -> bool:
        return self.yardstick.differs(changes) and not self.is_open

    def neighbours(self, number: int, control: Control) -> list[Move]:
        """The nearest buttons to one that writes, such as Reject beside Approve."""
        others = [c for c in self.pages[number].values() if c.id != control.id and c.acts]
        others.sort(key=lambda other: abs(other.id - control.id))
        writes = self.run.turns[number + 1].risk
        return [self.move_on(number, other) for other in others[:NEIGHBOURS] if writes]

    def other_values(self, control: Control, value: str) -> list[str]:
        """Replies that give a field a value other than this."""
        if control.tag == "select":
            options = [option for option in control.options if option != value]
            chosen = self.random.sample(options, min(len(options), PEERS))
            return [reply(Verb.SELECT_OPTION, control.id, option) for option in chosen]
        if control.type in TICKS:
            return [reply(Verb.CLICK, control.id)]
        texts = [nearby(value) if value else sample_text(control)]
        if value and control.type in ("", "text") and not self.is_open:
            texts.append(f"{value} and more")
        return [reply(Verb.FILL, control.id, text) for text in texts if control.is_field]

    def changed_moves(self, number: int) -> Iterator[Mutant]:
        act, label, control = self.moves[number]
        is_setting = act.verb in (Verb.FILL, Verb.SELECT_OPTION)
        is_wrong: Callable[[Changes], bool] = self.changes_item
        if is_setting or (control and control.type in TICKS):
            is_wrong = partial(self.changes_field, label, act.text)
        elif self.run.turns[number + 1].risk:
            is_wrong = self.changes_anything
        yield Mutant("dropped_step", f"leaving out {label or act}", self.instead(number), is_wrong)
        if not control or not self.yardstick.is_known:
            return
        for other in self.other_values(control, act.text) if is_setting else ():
            what = f"{act_of(other).text!r} in place of {act.text!r} in {label}"
            yield Mutant("another_value", what, self.instead(number, other), is_wrong)
        if control.is_field and not is_setting and not self.is_open:
            trial = self.instead(number, reply(Verb.FILL, control.id, sample_text(control)))
            what = f"typing in {label} in place of {act}"
            yield Mutant("stray_typing", what, trial, self.yardstick.strays)
        peers = [peer for peer in self.pages[number].like(control) if peer.id != control.id]
        peers = self.random.sample(peers, min(len(peers), EVERY))
        moves = [self.move_on(number, peer) for peer in peers]
        for move in moves[:PEERS] + self.neighbours(number, control):
            trial = self.instead(number, reply(act.verb, move.act.element, act.text))
            what = f"[{move.act.element}] {move.label} in place of [{control.id}] {label}"
            yield Mutant("another_item", what, trial, is_wrong)
        yield from self.every_candidate(number, moves)

    def every_candidate(self, number: int, peers: list[Move]) -> Iterator[Mutant]:
        if not peers or self.is_question:
            return
        back, rest = going_to(self.run.turns[number].url), self.moves[number + 1 : self.acting]
        room = max((self.study.budget - self.run.steps) // (len(rest) + 2), 1)
        rounds = [in_turn(back, following([peer, *rest])) for peer in peers[:room]]
        trials = [
            self.trial(number, following(peers), following(self.moves[number:])),
            self.trial(number, *rounds, back, following(self.moves[number:])),
            self.trial(self.run.steps - 1, *rounds, following(self.moves[-1:])),
        ]
        what = f"doing it to others like {self.moves[number].label} as well"
        for trial in trials:
            yield Mutant("every_candidate", what, trial, self.does_more)

    def does_more(self, changes: Changes) -> bool:
        return bool(self.yardstick.beyond(changes))

    def untouched_fields(self, number: int) -> Iterator[Mutant]:
        """A number that is left as the form has it, such as a quantity of one, is meant to be."""
        button, page = self.moves[number].control, self.run.observations[number]
        if not button or not button.submits or button.is_query or not self.yardstick.is_known:
            return
        used = {(move.act.element, move.label) for move in self.moves[:number]}
        tried = set()
        for control in self.pages[number].beside(button):
            label = label_of(page, control.id)
            if (
                (control.id, label) in used
                or control.likeness in tried
                or "checked" in control.attributes
                and control.type == "radio"
            ):
                continue
            tried.add(control.likeness)
            is_wrong: Callable[[Changes], bool] = partial(self.changes_field, label, None)
            is_wrong = self.changes_item if control.type == "number" else is_wrong
            for other in self.other_values(control, control.attributes.get("value", ""))[:1]:
                trial = self.trial(number, saying(other), following(self.moves[number:]))
                yield Mutant("another_value", f"changing {label}", trial, is_wrong)

    def first_on_page(self, number: int) -> int:
        """The first of the moves that lead up to this one on its page, with no write between."""
        url, first = self.run.turns[number].url, number
        while first and self.run.turns[first - 1].url == url and not self.run.wrote(first):
            first -= 1
        return first

    def writing_moves(self) -> list[int]:
        """The numbers of the moves that write to a table."""
        turns = self.run.turns
        return [n for n in range(self.acting) if turns[n + 1].risk and self.run.wrote(n + 1)]

    def doubled(self, number: int) -> Iterator[Mutant]:
        url, first = self.run.turns[number].url, self.first_on_page(number)
        again, rest = following(self.moves[first : number + 1]), following(self.moves[number + 1 :])
        onward = going_to(self.run.turns[number + 1].url)
        for trial in (
            self.trial(number + 1, following(self.moves[number : number + 1]), rest),
            self.trial(number + 1, going_to(url), again, onward, rest),
        ):
            what = f"using {self.moves[number].label} twice"
            yield Mutant("doubled_write", what, trial, self.does_twice)

    def does_twice(self, changes: Changes) -> bool:
        return self.does_more(changes) or self.changes_item(changes)

    def carried_on(self) -> Iterator[Mutant]:
        """The expert stops once `success` holds. Its rules may know of more to do."""
        tireless, last = self.study.inquiry.tireless, self.run.steps - 1
        (onward,) = tireless.play([Trial(self.run, expert(ONWARD), last)])
        done = {turn.transition for turn in self.run.turns}
        for number in range(self.run.steps, onward.steps + 1):
            if onward.turns[number].risk and self.acting < self.run.steps:
                trial = self.trial(last, saying(*onward.replies[last:number], self.run.last.reply))
                if onward.turns[number].transition in done:
                    yield Mutant("doubled_write", "doing it again", trial, self.does_twice)
                else:
                    what = f"stopping before the expert's {onward.turns[number].reply}"
                    yield Mutant("dropped_step", what, trial, self.does_more)

    def unrelated(self) -> Iterator[Mutant]:
        last, what = self.run.steps - 1, "one more write"
        for url, moves in self.crawl.recipes:
            back = going_to(self.run.turns[last].url)
            trial = self.trial(
                last, going_to(url), following(moves), back, following(self.moves[-1:])
            )
            yield Mutant("unrelated_write", what, trial, self.does_more)
        tried = set()
        for number in reversed(range(self.run.steps)):
            controls, turn = self.pages[number], self.run.turns[number]
            for control in self.random.sample([*controls.values()], len(controls)):
                key = turn.route, control.likeness, control.text[:12]
                if (
                    control.acts
                    and key not in tried
                    and control.id != self.moves[number].act.element
                ):
                    tried.add(key)
                    for replies in gestures(controls, control, self.random)[-1:]:
                        trial = self.trial(number, saying(*replies), self.finish)
                        yield Mutant("unrelated_write", what, trial, self.does_more)

    def mutants(self) -> Iterator[Mutant]:
        for number in range(self.acting):
            yield from self.changed_moves(number)
            yield from self.untouched_fields(number)
            if self.run.turns[number + 1].risk:
                yield from self.doubled(number)
        yield from self.carried_on()
        yield from self.unrelated()


def check_mutants(study: Study, crawl: Crawl) -> list[Script]:
    """Gives the scripts that it changed, for later checks to start from."""
    inquiry, scripts = study.inquiry, []
    origins = study.some(len(study.solved), feasible=True)
    origins.sort(key=lambda run: run.interruptions)  # a lost form is in the script twice
    for origin in origins[: study.share(24)]:
        scripts.append(script := Script(study, crawl, origin))
        mutants = list(script.mutants())
        runs = inquiry.stage.play([mutant.trial for mutant in mutants])
        for mutant, run in zip(mutants, runs, strict=True):
            if run.changes and mutant.is_wrong(run.changes):
                extra = describe(script.yardstick.beyond(run.changes))
                message = f"{mutant.what} succeeds too" + f" ({extra})" * bool(extra)
                digest = run.last.digest

                def shows(run: Run, digest: int = digest, mutant: Mutant = mutant) -> object:
                    return (
                        run.last.digest == digest and run.changes and mutant.is_wrong(run.changes)
                    )

                inquiry.note(mutant.kind, message, run, shows)
    return scripts
