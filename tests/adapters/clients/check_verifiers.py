import json
import re
import subprocess

import pytest


def test_the_bridge_repeats_the_simulator(root, launch, endpoint, shopping, tmp_path):
    url = launch("api", "shop", "--openenv", python=root / ".venv-openenv/bin/python")
    # The bridge sends JSON as the action itself, and anything else as its one required field.
    replies = [json.dumps({"action_type": "click", "element": "99999"}), *shopping.replies[1:]]
    shown = []

    def answer(request):
        turns = [message["content"] for message in request["messages"] if message["role"] == "user"]
        shown.append(json.loads(turns[-1]))
        return {"content": replies[len(turns) - 1]}

    config = (root / "examples/verifiers.toml").read_text()
    config = config.replace("http://127.0.0.1:8000", url)
    config = config.replace("http://127.0.0.1:8001/v1", endpoint(answer))
    (tmp_path / "eval.toml").write_text(
        re.sub("resets = .*", f"resets = [{{seed = {shopping.seed}}}]", config)
    )
    command = ["vf-eval", "@", "eval.toml", "--no-rich"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=600, stdout=subprocess.DEVNULL)
    (traces,) = tmp_path.rglob("traces.jsonl")
    (trace,) = json.loads(traces.read_text())["traces"]
    assert trace["rewards"]["openenv_reward"]["score"] == pytest.approx(sum(shopping.rewards))
    expected = [{**shopping.seen(turn), "metadata": {}} for turn in range(len(replies))]
    assert [turn["observation"] for turn in shown] == expected
    assert "click(bid)" in shown[0]["action_schema"]["properties"]["reply"]["description"]
