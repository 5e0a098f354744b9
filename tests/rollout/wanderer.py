import asyncio
import random
import re


async def wander(turn):
    await asyncio.sleep(random.uniform(0, 0.02))
    dice = random.Random(f"{turn.episode} {turn.messages}")
    if dice.random() < 0.1:
        return "stop [N/A]"
    controls = re.findall(r"\[(\d+)\] (?:link|button)", turn.observation) or ["1"]
    return f"Step {turn.step}.\nclick('{dice.choice(controls)}')"
