"""Fine-tune a language model on a pack with TRL's GRPO.

pip install ".[trl]"
python examples/trl_grpo.py [MODEL] [PACK]   # one GPU; the model's chat template has tool calls
python examples/trl_grpo.py --tiny           # two steps on a CPU
"""

from typing import Annotated, Any

import typer
from datasets import Dataset
from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import add_response_schema, qwen2_5_chat_template

from simdom.actions import Parser, unpack
from simdom.adapters import Episode, Pool, trl

# For a model of up to 2B parameters: its weights, gradients and Adam's moments take 32 GB.
ONE_GPU = {
    "output_dir": "simdom-grpo",
    "max_steps": 300,
    "num_generations": 8,  # a group: eight rollouts of one seed
    "per_device_train_batch_size": 1,
    "gradient_accumulation_steps": 32,  # four groups a step
    "gradient_checkpointing": True,
    "learning_rate": 2e-6,
    "max_completion_length": 4096,  # the pages count towards it
    "max_tool_calling_iterations": 12,
    "chat_template_kwargs": {"enable_thinking": False},
    "reward_weights": [1.0, 0.0, 0.0],  # the others are only logged
    "save_steps": 50,
    "save_total_limit": 2,
}
TINY = {
    "max_steps": 2,
    "num_generations": 4,
    "per_device_train_batch_size": 4,
    "gradient_accumulation_steps": 1,
    "gradient_checkpointing": False,
    "max_completion_length": 64,
    "max_tool_calling_iterations": 1,
    "logging_steps": 1,
    "use_cpu": True,
    "bf16": False,
    "save_strategy": "no",
}


def make_trainer(model: str, pack: str, **settings: Any) -> GRPOTrainer:
    pool = Pool(pack, view="compact", max_chars=4000)
    return _trainer(model, pool, trl.dataset(pool, "train"), ONE_GPU | settings)


def make_tiny_trainer(model: str = "HuggingFaceTB/SmolLM2-135M-Instruct") -> GRPOTrainer:
    """This model knows no tools, so it borrows a template and is shown two of the expert's calls.

    The tools' schemas are left out, as they would be most of the prompt.
    """
    tokenizer = AutoTokenizer.from_pretrained(model, padding_side="left")
    tokenizer.chat_template = qwen2_5_chat_template
    add_response_schema(tokenizer)
    tokenizer.chat_template = qwen2_5_chat_template.replace("{%- if tools %}", "{%- if false %}")
    pool, task = Pool("widgets", 16, view="compact"), "button_but_not"
    prompt: list[dict[str, Any]] = [{"role": "system", "content": "Click what the goal asks for."}]
    for seed in range(2):
        with Episode(pool) as episode:
            episode.reset(seed, task=task)
            [act] = unpack(Parser().parse(pool.simulator.expert(episode.last.ids)), 0)
            call = {"function": {"name": "click", "arguments": {"bid": str(act.element)}}}
            prompt.append({"role": "user", "content": episode.text})
            prompt.append({"role": "assistant", "content": "", "tool_calls": [call]})
    prompt.append({"role": "user", "content": ""})
    rows = [{"prompt": prompt, "task": task, "seed": seed} for seed in range(2, 100)]
    return _trainer(model, pool, Dataset.from_list(rows), ONE_GPU | TINY, tokenizer)


def _trainer(
    model: str, pool: Pool, rows: Dataset, settings: dict[str, Any], tokenizer: Any = None
) -> GRPOTrainer:
    return GRPOTrainer(
        model,
        reward_funcs=[trl.reward, trl.success, trl.safety],
        train_dataset=rows,
        environment_factory=trl.environment_factory(pool),
        processing_class=tokenizer,
        args=GRPOConfig(**settings),
    )


def main(
    model: Annotated[str, typer.Argument()] = "Qwen/Qwen3-1.7B",
    pack: Annotated[str, typer.Argument()] = "widgets",
    tiny: Annotated[bool, typer.Option("--tiny", help="With a model and task of its own.")] = False,
) -> None:
    trainer = make_tiny_trainer() if tiny else make_trainer(model, pack)
    trainer.train()
    if not tiny:
        trainer.save_model()


if __name__ == "__main__":
    typer.run(main)
