"""The second stage: GRPO on simdom's stream of groups, with one update for each batch.

TRL's GRPOTrainer takes an episode as one sequence, which a prompt that leaves out old pages is not.
It also trains on each rollout, where most have no advantage or repeat another.
"""

from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from recipe import runs
from recipe.model import load, reply_loss, save
from recipe.policy import Policy
from recipe.samples import advantages
from recipe.settings import Setting
from simdom import rollout
from simdom.rollout.exporting import replacing


def update(model: Any, optimiser: torch.optim.Optimizer, groups: list[rollout.Group]) -> None:
    """The batch is on-policy and is used once, so there is no ratio to clip."""
    written = sum(sum(sample["assistant_masks"]) for group in groups for sample in group.samples)
    for tokens, advantage in advantages(groups).items():
        ids, mask = torch.tensor(tokens, device=model.device)[:, None]
        (advantage / written * reply_loss(model, ids, mask.bool())).backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimiser.step()
    optimiser.zero_grad()


def reinforce(setting: Setting, folder: Path, outputs: dict[int, Path]) -> None:
    """`outputs` has the model to begin with under 0, and where to save after which update."""
    model, tokenizer = load(outputs[0], setting, learns=True)
    optimiser = torch.optim.AdamW(model.parameters(), setting.grpo_rate, weight_decay=0, fused=True)
    checkpoint, done = folder / "grpo.pt", 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint, "cpu")
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    policy = Policy(*load(outputs[0], setting), setting, samples=True)
    policy.update(model)
    torch.manual_seed(done)
    batches = rollout.stream(
        setting.packs,
        policy,
        setting.updates * setting.groups * setting.group,
        folder / "grpo.db",
        group=setting.group,
        batch=setting.groups,
        start=done,
        seed=setting.demonstrations,  # the first that no demonstration had
        weights=setting.weights,
        curriculum=rollout.Curriculum(every=setting.groups),
        prompt=setting.prompt,
        controls=runs.patient(setting.in_flight),
        **setting.options,
    )
    for batch in batches:
        update(model, optimiser, batch.groups)
        policy.update(model)
        done += 1
        if done in outputs and not outputs[done].exists():
            save(model, tokenizer, outputs[done])
        with replacing(checkpoint) as file:
            torch.save((done, model.state_dict(), optimiser.state_dict()), file)
        success = fmean(won for group in batch.groups for won in group.successes.values())
        print(f"Update {done} of {setting.updates}: {success:.0%} of its episodes succeeded.")
    checkpoint.unlink()
