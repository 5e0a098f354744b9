"""A real model behind llama.cpp's server, by text and by tool calls."""

import json
import urllib.request
from contextlib import suppress
from pathlib import Path

import gguf
import numpy as np
import pytest
from huggingface_hub import snapshot_download
from safetensors import deserialize

from simdom import rollout

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
BUDGET = 3000


def add_vocabulary(writer, folder):
    described = json.loads((folder / "tokenizer.json").read_text())
    vocabulary, merges = described["model"]["vocab"], described["model"]["merges"]
    special = {token["content"] for token in described["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    kinds = gguf.TokenType.NORMAL, gguf.TokenType.CONTROL
    writer.add_token_types([kinds[token in special] for token in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    gguf.SpecialVocab(folder).add_to_gguf(writer)


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    """The publisher gives safetensors, and llama.cpp reads GGUF."""
    folder = Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"]))
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(path := tmp_path_factory.mktemp("model") / "model.gguf", "llama")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_vocabulary(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in deserialize((folder / "model.safetensors").read_bytes()):
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16  # from bfloat16
        values = bits.view(np.float32).reshape(shape := tensor["shape"])
        if count := heads.get(name.split(".")[-2]):  # the two order rotary pairs differently
            values = values.reshape(count, 2, -1, shape[1]).swapaxes(1, 2).reshape(shape)
        values = values.astype(np.float16 if values.ndim == 2 else np.float32)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.fixture
def served(weights, need_program, start, free_port, until, tmp_path):
    """The model's own chat template has no place for tools, so this one is given."""
    port, template = free_port(), Path(__file__).with_name("tools.jinja")
    options = f"--host 127.0.0.1 --port {port} -c 8192 -np 1 -t 1 --api-key not-a-secret --jinja"
    with (tmp_path / "server.log").open("w") as log:
        server = start(need_program("llama-server"), "-m", weights, *options.split(),
                       "--chat-template-file", template, stdout=log)  # fmt: skip

    def is_up():
        assert server.poll() is None, (tmp_path / "server.log").read_text()
        with suppress(OSError):
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/health").status == 200

    until(is_up)
    return f"http://127.0.0.1:{port}/v1"


@pytest.mark.parametrize("way", ["", "--tools --sampling tool_choice=required"])
def test_a_real_model_plays_to_the_end(served, way, cli, db, exported, monkeypatch):
    monkeypatch.setenv("SIMDOM_API_KEY", "not-a-secret")
    options = (
        f"--model {MODEL} --tokenizer {MODEL} --tokens {BUDGET} --sampling max_tokens=40 {way}"
    )
    options += " --episodes 2 --group 2 --max-steps 3 --view compact"
    outcome = cli("rollout", "login", "--policy", served, "--store", db, *options.split())
    assert outcome.status == 0, outcome
    lines = exported(db)
    print(outcome.out, *(line["replies"] for line in lines), sep="\n")
    assert all(any(line["replies"]) for line in lines) and rollout.replay(db).episodes == 2
    completions = [step["completion"][0] for step in exported(db, "chat-steps", clean=False)]
    if way and not any("tool_calls" in completion for completion in completions):
        pytest.xfail("the server took the tools, but the model called none within its tokens")
