"""For the checks that tools/test-clients runs, each in its client's venv. Models are scripted."""

import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from simdom import rollout
from simdom.adapters.seen import ENDED

TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


@pytest.fixture
def endpoint():
    """`endpoint(answer)` serves OpenAI's chat API, where `answer(request)` gives the message."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            message = {"role": "assistant", "content": None, **server.answer(request)}
            reason = "tool_calls" if "tool_calls" in message else "stop"
            choice = {"index": 0, "message": message, "finish_reason": reason}
            choice |= message.pop("ids", {})
            usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            body = {"id": "0", "created": 0, "model": "scripted", "usage": usage}
            is_stream = request.get("stream")
            self.send_response(200)
            self.send_header(
                "Content-Type", "text/event-stream" if is_stream else "application/json"
            )
            self.end_headers()
            if is_stream:
                choice["delta"] = choice.pop("message")
            kind = "chat.completion.chunk" if is_stream else "chat.completion"
            text = json.dumps({**body, "object": kind, "choices": [choice]})
            self.wfile.write((f"data: {text}\n\ndata: [DONE]\n\n" if is_stream else text).encode())

    def start(answer):
        server.answer = answer
        return f"http://127.0.0.1:{server.server_port}/v1"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield start
        server.shutdown()


@pytest.fixture
def run_agent(root, launch, endpoint, shopping, tmp_path):
    """Run an example, whose model makes the recorded calls, and give the rewards in the log."""
    calls = [("start_task", {}), *shopping.calls]

    def answer(request):
        results = [json.dumps(m["content"]) for m in request["messages"] if m["role"] == "tool"]
        if results and ENDED in results[-1]:
            return {"content": "All done."}
        name, arguments = calls[len(results)]
        assert name in [tool["function"]["name"] for tool in request["tools"]]
        if results:
            assert shopping.seen(len(results) - 1)["url"] in results[-1]
            arguments = {**arguments, "episode": re.search(r"Episode: (\w+)", results[0])[1]}
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {
            "tool_calls": [{"id": f"c{len(results)}", "type": "function", "function": function}]
        }

    def run(example):
        log = tmp_path / "steps.jsonl"
        url = launch("mcp", "shop", "--log", log, python=root / ".venv/bin/python")
        url += f"?seed={shopping.seed}"
        env = {**os.environ, "OPENAI_BASE_URL": endpoint(answer), "OPENAI_API_KEY": "none"}
        command = [sys.executable, root / "examples" / example, url, "scripted"]
        assert "All done." in subprocess.check_output(command, env=env, text=True, timeout=600)
        return [json.loads(line)["reward"] for line in log.read_text().splitlines()[1:]]

    return run


@pytest.fixture
def make_tokenizer():
    """A tokenizer in which each line of the given texts is one token, so that chats are short."""
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
    from transformers import PreTrainedTokenizerFast

    def make(texts, template=TEMPLATE):
        lines = pre_tokenizers.Split("\n", "isolated")
        in_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence([lines, in_bytes])
        tokenizer.decoder = decoders.ByteLevel()
        special = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
        trainer = trainers.BpeTrainer(
            special_tokens=special, initial_alphabet=in_bytes.alphabet(), show_progress=False
        )
        pieces = [piece for text in texts for piece in re.split(r"<\|\w+\|>", text)]
        tokenizer.train_from_iterator(pieces, trainer)
        return PreTrainedTokenizerFast(
            tokenizer_object=tokenizer,
            pad_token=special[0],
            eos_token=special[2],
            chat_template=template,
        )

    return make


@pytest.fixture(params=["function", "endpoint", "tools"])
def trajectories(request, make_tokenizer, endpoint, tmp_path):
    """A tokenizer, the `tokens` export of two logins with its ids, and the replies' texts."""
    tokenizer, has_tools = make_tokenizer([]), request.param == "tools"
    calls = [
        ("fill", {"bid": "11", "value": "test_user"}),
        ("fill", {"bid": "13", "value": "123456"}),
    ]
    calls += [("click", {"bid": "14"})]
    texts = [f"{name}({', '.join(map(repr, given.values()))})" for name, given in calls]

    def answer(asked):
        step = len(asked["messages"]) // 2 - 1
        prompt = tokenizer.apply_chat_template(asked["messages"], add_generation_prompt=True)
        ids = {"prompt_token_ids": prompt["input_ids"]}
        ids["token_ids"] = tokenizer.encode(f"{texts[step]}<|im_end|>")
        call = {"function": dict(zip(("name", "arguments"), calls[step], strict=True))}
        return {"content": texts[step], "ids": ids} | ({"tool_calls": [call]} if has_tools else {})

    async def policy(turn):
        prompt_ids, reply_ids = answer({"messages": turn.messages})["ids"].values()
        return rollout.Reply(texts[turn.step], prompt_ids=prompt_ids, reply_ids=reply_ids)

    if request.param != "function":
        policy = rollout.Endpoint(endpoint(answer), "scripted", tools=has_tools, token_ids=True)
    prompt = rollout.Prompt(system="Log in.", pages=9)
    assert rollout.run("login", policy, 2, tmp_path / "run.db", prompt=prompt).successes == 2
    assert rollout.export(tmp_path / "run.db", tmp_path / "tokens.parquet", "tokens") == 2
    return tokenizer, str(tmp_path / "tokens.parquet"), texts
