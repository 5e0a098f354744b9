"""An interface beside `Simulator` with strings made, on the same replies.

Times are CPU time, and a server shares this process, so they hold the client's work and its own.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from time import process_time

from simdom import Simulator
from simdom.actions.action_table import own_forms, used_parameters
from simdom.adapters import Pool
from simdom.bench.plan import Plan, Row
from simdom.bench.workload import Script, record

Call = tuple[str, dict[str, object]]
Player = Callable[[Script], float]  # gives the seconds that its steps took


def cpu_seconds(function: Callable[..., object], *arguments: object) -> float:
    began = process_time()
    function(*arguments)
    return process_time() - began


def as_call(reply: str) -> Call:
    """The tool call that says what one of the expert's replies does."""
    call = ast.parse(reply, mode="eval").body
    assert isinstance(call, ast.Call)
    name = ast.unparse(call.func)
    form = next(form for form in own_forms("auto") if form.name == name)
    keywords = (parameter.keyword for parameter in used_parameters(form))
    values = map(ast.literal_eval, call.args)
    return name, dict(zip(keywords, values, strict=False))


def replies_of(script: Script) -> list[str]:
    """Those of a script of one episode."""
    return [reply for (reply,), _ in script.turns()]


def _directly(sim: Simulator, script: Script) -> float:
    sim.reset(script.seeds, ids=range(len(script.seeds)))
    return sum(
        cpu_seconds(lambda *turn: list(sim.step(*turn).observations), replies, ids)
        for (replies, _), (_, ids) in zip(script.turns(), script.moves, strict=True)
    )


def figures(steps: int, seconds: float, direct: float) -> Row:
    return {
        "steps_per_s": round(steps / seconds),
        "step_us": seconds / steps * 1e6,
        "simulator_us": direct / steps * 1e6,
        "times_simulator": seconds / direct,
    }


def pools(plan: Plan, sizes: Sequence[int] = (1,)) -> Iterator[tuple[Row, Pool]]:
    """A pool for each case of the plan, with the columns that name it."""
    for pack, size, threads, view in product(plan.packs, sizes, plan.threads, plan.views):
        case: Row = {"pack": pack, "size": size, "threads": threads, "view": view}
        yield case, Pool(pack, size, threads=threads, view=view, **plan.options)


def compare(case: Row, player: Player, plan: Plan) -> Row:
    """On the expert's episodes."""
    pack, size = str(case["pack"]), int(case["size"])
    sim = Simulator(
        pack, size, threads=int(case["threads"]), view=str(case["view"]), **plan.options
    )
    timings = []
    for scripts in record(pack, size, "expert", plan.rounds, **plan.options).rounds:
        steps = sum(script.steps for script in scripts)
        direct = sum(_directly(sim, script) for script in scripts)
        timings.append((sum(map(player, scripts)) / steps, direct / steps))
    return case | figures(1, *map(min, zip(*timings, strict=True)))
