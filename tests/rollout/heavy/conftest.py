"""A real model's weights. CI lacks the packages for them, so those are imported late."""

import json
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture(scope="session")
def model():
    return "HuggingFaceTB/SmolLM2-135M-Instruct"


def add_vocabulary(writer, folder):
    import gguf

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


@pytest.fixture(scope="session")
def weights(model, tmp_path_factory):
    """The publisher gives safetensors, and llama.cpp reads GGUF."""
    import gguf
    from huggingface_hub import snapshot_download
    from safetensors import deserialize

    folder = Path(snapshot_download(model, allow_patterns=["*.json", "model.safetensors"]))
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
