"""Ollama's real server, which cuts a long chat and says nothing."""

import json
import os
import subprocess
import urllib.request

from simdom import rollout
from simdom.rollout import Endpoint, Prompt


def test_the_goal_survives(
    weights, need_program, start, free_port, is_listening, until, tmp_path, db, exported
):
    program, port = need_program("ollama"), free_port()
    own = {"HOME": str(tmp_path), "OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
    server = start(program, "serve", env=os.environ | own, stdout=subprocess.DEVNULL)
    until(lambda: is_listening(port))
    settings = "PARAMETER num_ctx 512\nPARAMETER num_thread 1"
    (tmp_path / "Modelfile").write_text(f"FROM {weights}\n{settings}\n")
    subprocess.run(
        [program, "create", "small"],
        env=os.environ | own,
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )

    def shown(messages):
        body = json.dumps({"model": "small", "messages": messages, "_debug_render_only": True})
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/api/chat", body.encode()) as answer:
            return json.load(answer)["_debug_info"]["rendered_template"]

    try:
        policy = Endpoint(f"http://127.0.0.1:{port}/v1", "small", sampling={"max_tokens": 4})
        prompt = Prompt(system="Act.", pages=99)
        assert (
            rollout.run("login", policy, 1, db, view="compact", max_steps=6, prompt=prompt).steps
            == 6
        )
        goal, last = exported(db)[0]["goal"], exported(db, "chat-steps", clean=False)[-1]["prompt"]
        assert goal in shown(last)
        assert goal not in shown([*last[:-1], {"role": "user", "content": "The page."}])
        # One message that is too long loses its first tokens, and keeps its last.
        assert (
            rollout.run("login", policy, 1, long := tmp_path / "long.db", max_steps=1).prompt_tokens
            == 512
        )
        assert goal in shown(exported(long, "chat-steps", clean=False)[0]["prompt"])[-512:]
    finally:  # a server that is killed leaves the model's process behind
        server.terminate(), server.wait()
