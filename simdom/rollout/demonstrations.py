"""The expert's stored steps as replies that a model should learn to give."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from simdom.actions import Act, prompts, tools, write
from simdom.engine.verbs import Target, Verb
from simdom.reasons.remarks import Remark, remarks
from simdom.reasons.scenes import Scene, cited_pages, shown_words
from simdom.reasons.sources import Sources, Way
from simdom.rollout.policy.chat import Chat, Message, Turn
from simdom.rollout.policy.completions import call_id
from simdom.rollout.policy.slips import SLIP
from simdom.rollout.replaying import Replayer
from simdom.rollout.rerun import Replayed, play_again
from simdom.rollout.stores import journal
from simdom.rollout.stores.journal import RowKind
from simdom.rollout.stores.stored_actions import Speller, read_actions

SAME = ("page_hash", "url", "message", "error", "reward", "violations", "paused", "success", "end")
ATTEMPTS = (False, False, True, True)  # at a message that keeps its verdict: whether it is brief


class Played(NamedTuple):
    """A turn, with the journal's columns for its reply. Only the expert's steps have a `way`."""

    turn: Turn
    reply: str
    said: str
    forgotten: int
    policy: str
    action: str
    way: Way | None = None
    needs: tuple[str, ...] = ()

    @property
    def is_slip(self) -> bool:
        return self.way is not None and self.policy == SLIP

    def follows_from(self, prompt: list[Message]) -> bool:
        """Whether a prompt holds all that this step's value, and its reason, are taken from."""
        if self.way in (Way.UNSHOWN, Way.UNWORKED):
            return False
        contents = (message["content"] for message in prompt if self.needs)
        words = shown_words("\n".join(contents))
        return all(shown_words(text) in words for text in self.needs)


COLUMNS = Played._fields[1:-2]


class Demonstrator:
    """Sees a replay's steps with `expect` and `observe`, and then rewords the expert's episodes."""

    def __init__(self, replayer: Replayer, chat: Chat, reasons: bool) -> None:
        self._plan, self._sim, self._chat, self._reasons = (
            replayer.plan,
            replayer.sim,
            chat,
            reasons,
        )
        self._is_expert = self._plan.policy == {"name": "expert"}
        self._spell = Speller(self._sim.dialect, self._sim.max_actions, self._sim.view)
        offered = self._sim.tools if chat.tools else []
        self._call_starts = tuple(f"{tool['name']}(" for tool in offered)
        self._memory = 1 if chat.prompt.tokens else chat.prompt.turns
        self._moves: dict[int, list[tuple[Act, bool]]] = {}  # each with whether it is a slip
        self._scenes: dict[int, dict[int, Scene]] = {}
        self._selectors: dict[tuple[int, int], str] = {}  # for elements whose id is not shown
        self._literals: dict[int, list[str]] = {}

    def expect(self, rows: pa.Table) -> None:
        """These are the rows that will be replayed next."""
        self._moves, self._scenes, self._selectors = defaultdict(list), defaultdict(dict), {}
        steps = rows.filter(journal.of_kind(rows, RowKind.STEP) & self._is_expert)
        for row in steps.select(["episode", "action", "policy", "end"]).to_pylist():
            act = read_actions(row["action"])[0]
            if row["end"] == "infeasible":  # some dialects can only decline in words
                act = replace(act, verb=Verb.INFEASIBLE)
            self._moves[row["episode"]].append((act, row["policy"] == SLIP))

    def observe(self, replayed: Replayed) -> None:
        """After the chat has followed the step."""
        turns = {slot: self._chat.turns[slot] for slot in replayed.step.ids.tolist()}
        slots = [slot for slot, turn in turns.items() if turn.step < len(self._moves[turn.episode])]
        for slot, (page, citations) in zip(slots, cited_pages(self._sim, slots), strict=True):
            turn = turns[slot]
            act, is_slip = self._moves[turn.episode][turn.step]
            scene = Scene(turn.url, turn.observation, page, turn.message, act, citations, is_slip)
            self._scenes[turn.episode][turn.step] = scene
            if replayed.kind == RowKind.START:
                image = self._sim._episodes.contents(slot)[0].image
                self._literals[turn.episode] = image.probes["expert_literals"]
            if scene.lacks_id:
                offers = self._sim.available_actions(slot)
                selectors = (offer.selector for offer in offers if offer.element == act.element)
                self._selectors[turn.episode, turn.step] = next(selectors, "")

    def narrated(self, rows: pa.Table, played: dict[int, list[Played]]) -> dict[int, list[Played]]:
        """An episode takes a new message or selector only if it then goes just as it did."""
        left = {
            episode: self._sources(episode, steps)
            for episode, steps in played.items()
            if self._is_expert and all(step.policy in ("", "expert", SLIP) for step in steps)
        }
        found: dict[int, list[Played]] = {}
        for attempt, is_brief in [*enumerate(ATTEMPTS), (len(ATTEMPTS), True)]:
            for episode, sources in left.items():
                own = self._remarks(sources, f"{self._plan.seed} {episode} {attempt}", is_brief)
                is_last = attempt == len(ATTEMPTS)
                pairs = zip(played[episode], own, strict=True)
                found[episode] = [self._said(step, remark, is_last) for step, remark in pairs]
            changed = {
                episode: actions
                for episode in left
                if (actions := [s.action for s in found[episode]])
                != [s.action for s in played[episode]]
            }
            left = {episode: left[episode] for episode in self._differing(rows, changed)}
        return found

    def _sources(self, episode: int, steps: list[Played]) -> Sources:
        scenes = [self._scenes[episode][step.turn.step] for step in steps]
        return Sources(steps[0].turn.goal, scenes, self._literals.pop(episode))

    def _remarks(self, sources: Sources, seed: str, is_brief: bool) -> list[Remark]:
        if self._reasons:
            return remarks(sources, seed, self._memory, is_brief)
        found = []
        for step, scene in enumerate(sources.scenes):
            way, quotes, _ = sources.of(step)
            needs = [quote.text for quote in quotes if quote.step != step]
            if way in (Way.UNWORKED, Way.JUDGED):  # left to the model, which needs the evidence
                earlier = (each for each in sources.found_by(step - 1) if not each.is_heading)
                way, needs = Way.JUDGED, [each.text.split()[0] for each in earlier]
            found.append(Remark("", scene.act, way, tuple(needs)))
        return found

    def _written(self, step: Played, act: Act) -> str:
        """The stored reply stands where the dialect cannot say the new action."""
        act = replace(act, verb=read_actions(step.action)[0].verb)
        if selector := self._selectors.get((step.turn.episode, step.turn.step)):
            kind = Target.SELECTOR if self._sim.dialect == "playwright" else Target.ANY
            act = replace(act, target=kind, element=0, label=selector)
        with suppress(ValueError):
            return step.reply if str(act) == step.action else write(act, self._sim.dialect)
        return step.reply

    def _said(self, step: Played, remark: Remark, keeps_action: bool) -> Played:
        """As a tool call, or in the place that the system prompt asks for."""
        reply = step.reply if keeps_action else self._written(step, remark.act)
        action = step.action if reply == step.reply else self._spell([reply])[0]
        is_blind = (step.turn.episode, step.turn.step) in self._selectors and reply == step.reply
        way = Way.UNSHOWN if is_blind else remark.way
        step = step._replace(action=action, way=way, needs=remark.needs)
        if reply.startswith(self._call_starts):
            name, arguments = tools.call_in(reply)
            called = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
            call = {"id": call_id(step.turn.step, 0), "type": "function", "function": called}
            said = {"role": "assistant", "content": remark.reason, "tool_calls": [call]}
            return step._replace(reply=reply, said=json.dumps(said))
        tagged = prompts.tagged(reply) if "<action>" in self._chat.system else reply
        # A reason may quote a page that looks like an action, or become part of a plain message.
        forms = (f"{remark.reason}\n{tagged}".lstrip(), f"<think>{remark.reason}</think>\n{tagged}")
        if reasoned := next((form for form in forms if self._spell([form]) == [action]), ""):
            return step._replace(reply=reasoned)
        reply = tagged if self._spell([tagged]) == [action] else reply
        is_unexplained = way in (Way.WORKED, Way.COUNTED)
        return step._replace(reply=reply, way=Way.UNWORKED if is_unexplained else way)

    def _differing(self, rows: pa.Table, actions: dict[int, list[str]]) -> set[int]:
        """The episodes that go otherwise with these actions at their steps."""
        if not actions:
            return set()
        rows, differing = journal.only(rows, list(actions)), set()
        column = np.array(rows["action"].to_pylist(), object)
        column[journal.of_kind(rows, RowKind.STEP)] = [
            a for e in sorted(actions) for a in actions[e]
        ]
        place = rows.schema.get_field_index("action")
        rows = rows.set_column(place, "action", pa.array(column, journal.TEXT))
        for kind, stored, step in play_again(self._sim, self._plan, rows, np.arange(len(actions))):
            episodes, entries = (journal.numbers(stored, name) for name in ("episode", "entry"))
            now = pa.table(journal.entries(kind, episodes, entries, **journal.results(step)))
            pairs = zip(stored.select(SAME).to_pylist(), now.select(SAME).to_pylist(), strict=True)
            differing.update(episodes[[then != today for then, today in pairs]].tolist())
        return differing
