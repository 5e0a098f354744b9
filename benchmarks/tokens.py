"""Tokens a page in each view, over the expert's runs of every template.

pip install "tokenizers<0.23"
python benchmarks/tokens.py [TOKENIZER]  # its name on the Hugging Face Hub
"""

import sys

from tokenizers import Tokenizer

import simdom

VIEWS = ("axtree", "compact", "html")


def pages(pack: str) -> list[list[str]]:
    sim, found = simdom.Simulator(pack, 1), []
    for task in sim.tasks:
        step = sim.reset([0], task=task, split="unseen" if task.held_out else "train")
        while not step.done[0]:
            found.append([sim.page(0, view) for view in VIEWS])
            step = sim.step(sim.expert())
    return found


def main(name: str = "HuggingFaceTB/SmolLM2-135M-Instruct") -> None:
    tokenizer = Tokenizer.from_pretrained(name)
    print("pack", "pages", *VIEWS, "compact/axtree", sep="\t")
    for pack in simdom.packs():
        shown = pages(pack)
        means = [
            sum(len(tokenizer.encode(text).ids) for text in texts) / len(shown)
            for texts in zip(*shown, strict=True)
        ]
        print(pack, len(shown), *map(round, means), f"{means[1] / means[0]:.2f}", sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
