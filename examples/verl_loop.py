"""An agent loop for verl. `python examples/verl_loop.py shop` writes its data and its config.

Put this folder on PYTHONPATH, and add these to a verl command:

    data.train_files=train.parquet data.val_files=validation.parquet
    data.max_prompt_length=4096 data.max_response_length=28672
    actor_rollout_ref.rollout.agent.agent_loop_config_path=simdom_loop.yaml
"""

import json
import sys
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq
from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput

from simdom.adapters import Episode, Pool


@cache
def pool_of(pack: str) -> Pool:
    """verl makes a loop for each rollout. Those of one process share a simulator."""
    return Pool(pack, view="compact", max_chars=4000)


class SimdomLoop(AgentLoopBase):
    async def run(self, sampling_params: dict[str, Any], **row: Any) -> AgentLoopOutput:
        instance, limit = row["extra_info"], self.rollout_config.response_length
        with Episode(pool_of(instance["pack"])) as episode:
            episode.reset(instance["seed"], task=instance["task"])
            chat = [*row["raw_prompt"], {"role": "user", "content": episode.text}]
            tokens, request = await self.ct_build_initial_tokens(chat), uuid4().hex
            if len(tokens) >= (room := self.rollout_config.prompt_length):
                raise ValueError(  # verl has only warned, and kept the prompt's end
                    f"a prompt fills data.max_prompt_length={room}, so verl would cut off its "
                    "instructions and goal; raise it, to 4096 for the shipped packs"
                )
            mask, logprobs = [], None
            while len(mask) < limit:
                output = await self.server_manager.generate(
                    request_id=request, prompt_ids=tokens, sampling_params=sampling_params
                )
                # What is past the limit is not trained on, so it must not act either.
                said = output.token_ids[: limit - len(mask)]
                chances = output.log_probs[: len(said)] if output.log_probs else None
                merged, mask, logprobs = await self.ct_merge_assistant_token(
                    tokens, said, mask, logprobs or ([] if chances else None), chances
                )
                tokens, reply = (
                    merged.token_ids,
                    self.tokenizer.decode(said, skip_special_tokens=True),
                )
                chat.append({"role": "assistant", "content": reply})
                episode.step(reply)
                if episode.done or len(mask) >= limit:
                    break
                earlier, chat = chat, [*chat, {"role": "user", "content": episode.text}]
                merged, mask, logprobs = await self.ct_merge_context_msg(
                    earlier, chat, tokens, mask, logprobs
                )
                tokens = merged.token_ids
            verdict = {"out_of_tokens": float(not episode.done)}
            episode.end()  # one that ran out of tokens must not beat one that tried and failed
            start = len(tokens) - len(mask)
            verdict |= {"success": float(episode.success), "cost": episode.cost}
            return AgentLoopOutput(
                prompt_ids=tokens[:start],
                response_ids=tokens[start:][:limit],
                response_mask=mask[:limit],
                response_logprobs=logprobs and logprobs[:limit],
                reward_score=episode.reward,
                num_turns=len(chat) - 1,
                metrics={},
                extra_fields={**output.extra_fields, "reward_extra_info": verdict},
            )


def prepare(pack: str) -> None:
    sim = pool_of(pack).simulator
    shared = {"data_source": "simdom", "agent_name": "simdom"}
    shared["prompt"] = [{"role": "system", "content": sim.prompt}]
    for split, count in (("train", 200), ("validation", 10)):
        rows = [
            {**shared, "extra_info": {"index": n, "pack": pack, "task": str(task), "seed": seed}}
            for n, (task, seed) in enumerate(sim.instances(split, count))
        ]
        pq.write_table(pa.Table.from_pylist(rows), f"{split}.parquet")
    config = [{"name": "simdom", "_target_": "verl_loop.SimdomLoop"}]
    Path("simdom_loop.yaml").write_text(json.dumps(config))


if __name__ == "__main__":
    prepare(*sys.argv[1:])
