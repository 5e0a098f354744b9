"""Groups of equal episodes, and each one's advantage within its group, as GRPO uses them."""

import numpy as np

import simdom

GROUPS, MEMBERS = 16, 8


def main() -> None:
    dice = np.random.default_rng(0)
    sim = simdom.Simulator("shop", GROUPS * MEMBERS, view="compact")
    step = sim.reset(np.repeat(np.arange(GROUPS), MEMBERS))  # equal seeds give equal episodes
    returns, live = np.zeros(sim.size), step.ids
    while len(live):
        # A model would be given sim.prompt, step.goals and step.observations. This policy is the
        # expert, but for giving up now and then.
        replies = ["stop('')" if dice.random() < 0.05 else reply for reply in sim.expert(live)]
        step = sim.step(replies, live)
        returns[live] += step.rewards
        live = live[~step.done]
    groups = returns.reshape(GROUPS, MEMBERS)
    advantages = groups - groups.mean(axis=1, keepdims=True)
    for task, row in zip(sim.look().tasks[::MEMBERS], advantages, strict=True):
        print(f"{task:<32}", *(f"{advantage:+.2f}" for advantage in row))


if __name__ == "__main__":
    main()
