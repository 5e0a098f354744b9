"""Tokens a page in each view, over the expert's runs of every template.

pip install ".[endpoint]"
python benchmarks/tokens.py [TOKENIZER ...]  # names on the Hugging Face Hub
"""

import sys
from typing import Any

import simdom
from simdom.rollout.policy.budget import load_tokenizer, read_tokenizer

TOKENIZERS = ("HuggingFaceTB/SmolLM2-135M-Instruct", "openai-community/gpt2")
VIEWS = ("axtree", "compact", "html")


def pages(pack: str) -> list[list[str]]:
    sim, found = simdom.Simulator(pack, 1), []
    for task in sim.tasks:
        step = sim.reset([0], task=task, split="unseen" if task.held_out else "train")
        while not step.done[0]:
            found.append([sim.page(0, view) for view in VIEWS])
            step = sim.step(sim.expert())
    return found


def mean_tokens(tokenizer: Any, texts: tuple[str, ...]) -> float:
    return sum(len(tokenizer.encode(text)) for text in texts) / len(texts)


def main(*names: str) -> None:
    """The counts are the first tokenizer's. Each has a column for compact's share of axtree."""
    names = names or TOKENIZERS
    first, *others = map(load_tokenizer, map(read_tokenizer, names))
    print("pack", "pages", *VIEWS, *names, sep="\t")
    for pack in simdom.packs():
        trees, compacts, _ = views = [*zip(*pages(pack), strict=True)]
        means = [mean_tokens(first, texts) for texts in views]
        shares = [means[1] / means[0]]
        shares += [mean_tokens(other, compacts) / mean_tokens(other, trees) for other in others]
        print(pack, len(trees), *map(round, means), *(f"{s:.3f}" for s in shares), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
