import gzip
import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from simdom import Simulator, rollout

HERE = Path(__file__).parent
RIGHT = ["fill('11', 'test_user')", "fill('13', '123456')", "click('14')"]
ROUTES = [RIGHT, ["goto('https://elsewhere.example/')", *RIGHT], ["extract('8')", "stop [Done!]"]]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A clean success, a success with a violation, and a failure that claims success."""
    store = tmp_path_factory.mktemp("mixed") / "run.db"
    rollout.run("login", lambda turns: [ROUTES[t.episode][t.step] for t in turns], 3, store)
    return store


def test_the_verdict_is_the_verifiers_and_the_claim_is_beside_it(mixed, exported):
    lines = exported(mixed)
    assert [line["replies"] for line in lines] == ROUTES
    assert [line["violations"] for line in lines] == [[], ["host"], []]
    assert (lines[2]["success"], lines[2]["claim"]) == (False, "send_msg_to_user('Done!')")
    assert lines[2]["extracted"] == ["Sign in"]
    assert exported(mixed, clean=True) == lines[:1]


def test_parquet_holds_the_same(mixed, exported, tmp_path):
    assert rollout.export(mixed, tmp_path / "out.parquet") == 3
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == exported(mixed)


def test_chats_are_clean_successes_with_their_pages(mixed, exported):
    (chat,), sim = exported(mixed, "chat", pages=9), Simulator("login", 1)
    system, *turns = (message["content"] for message in chat["messages"])
    steps = [sim.reset([0]), *(sim.step([reply]) for reply in RIGHT[:-1])]
    assert system == sim.prompt and turns[1::2] == RIGHT and steps[0].goals[0] in turns[0]
    for text, step in zip(turns[::2], steps, strict=True):
        assert text.endswith(step.observations[0])
    assert [step["step"] for step in exported(mixed, "chat-steps")] == [0, 1, 2]
    assert len(exported(mixed, "chat", clean=False, pages=9)) == 3


def test_a_chat_shows_what_the_policy_saw_and_masks_its_history(mixed, exported):
    with pytest.warns(UserWarning, match="export chat-steps"):
        chats = exported(mixed, "chat")
    for chat, step in zip(chats, exported(mixed, "chat-steps"), strict=True):
        *history, last = chat["messages"]
        assert [last] == step["completion"]
        assert [m.pop("weight") for m in history if m["role"] == "assistant"] == [0] * step["step"]
        assert history == step["prompt"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("test_user')", "someone')", "page hash"), ('"success": false', '"success": true', "success")],
)
def test_a_log_replays_until_it_is_tampered_with(mixed, cli, tmp_path, old, new, said):
    log = tmp_path / "run.log"
    rollout.export(mixed, log, "log")
    assert rollout.replay(log) == rollout.replay(mixed) == (3, 12)
    assert rollout.episode(log, 1) == rollout.episode(mixed, 1)
    log.write_text(log.read_text().replace(old, new))
    status, _, err = cli("replay", log)
    assert status == 1 and f"its {said} was" in err


def test_an_export_never_replaces_a_store(mixed):
    with pytest.raises(ValueError, match="would be lost"):
        rollout.export(mixed, mixed)


def test_a_store_of_the_first_format_still_opens(db, exported):
    db.write_bytes(gzip.decompress((HERE / "format-1.db.gz").read_bytes()))
    lines = exported(db)
    assert [line["replies"] for line in lines] == [RIGHT[:2], RIGHT[:2]]
    assert rollout.status(db).aside[1].reply == RIGHT[2]
    assert json.dumps(lines[0]["rewards"]) == "[0.1, 0.1]"
    assert rollout.resume(db, lambda turns: [RIGHT[2]] * len(turns)).successes == 2


def test_json_lines_are_never_written_under_a_parquet_name(db, tmp_path):
    rollout.run("login", "expert", 1, db)
    with pytest.raises(ValueError, match="name a .jsonl file"):
        rollout.export(db, tmp_path / "log.parquet", "log")
    assert not (tmp_path / "log.parquet").exists()
