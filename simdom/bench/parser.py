"""Reading replies alone. Times are for one reply."""

from collections.abc import Iterator

import pyarrow as pa

from simdom.actions import Parser
from simdom.bench.plan import Plan, Row, timed
from simdom.bench.policies import PROSE, THINKING

CALLS_A_ROUND = 5
SHORT, LONG = 4096, 1024  # replies a batch
PLAIN = ("The page lists several items, and I should compare their prices first. " * 60)[:4095]
REPLIES = {
    "a click": ("click('{}')", SHORT),
    "a click, alone in its batch": ("click('{}')", 1),
    "a JSON click": ('{{"action_type": "click", "element": "{}"}}', SHORT),
    "a refused reply, seen before": ("I am not sure.", SHORT),
    "4 KB in <think> tags, then a click": (THINKING + "click('{}')", LONG),
    "4 KB of plain prose, then a click": (PLAIN + "\nclick('{}')", LONG),
    "4 KB that mentions 50 actions, then a click": (PROSE + "click('{}')", LONG),
    "4 KB in tags, not all ASCII": (THINKING.replace("I'd", "I’d") + "click('{}')", LONG),
}


def measure(plan: Plan) -> Iterator[Row]:
    parser, calls = Parser("auto"), range(CALLS_A_ROUND * plan.rounds)
    for name, (shape, size) in REPLIES.items():
        # Python keeps a string's UTF-8 once it has made it, so each call gets new strings.
        batches = ([shape.format(n) for n in range(size)] for _ in calls)
        column = pa.array([shape.format(n) for n in range(size)], pa.large_string())
        yield {
            "reply": name,
            "size": size,
            "from_list_us": min(timed(parser.parse, b)[1] for b in batches) / size * 1e6,
            "from_arrow_us": min(timed(parser.parse, column)[1] for _ in calls) / size * 1e6,
        }
