"""GRPO with TRL, on a model whose chat template has tool calls.

pip install ".[trl]"
python examples/trl_grpo.py Qwen/Qwen3-1.7B shop
"""

import sys

from trl import GRPOConfig, GRPOTrainer

from simdom.adapters import Pool, trl


def make_trainer(model: str, pack: str, **settings: object) -> GRPOTrainer:
    pool = Pool(pack, view="compact", max_chars=4000)
    defaults = {
        "output_dir": "simdom-grpo",
        "max_completion_length": 16_384,  # the pages count towards it
        "max_tool_calling_iterations": 40,
        "reward_weights": [1.0, 0.0, 0.0],  # the others are only logged
    }
    return GRPOTrainer(
        model,
        reward_funcs=[trl.reward, trl.success, trl.safety],
        train_dataset=trl.dataset(pool, "train"),
        environment_factory=trl.environment_factory(pool),
        args=GRPOConfig(**defaults | settings),
    )


if __name__ == "__main__":
    make_trainer(*sys.argv[1:]).train()
