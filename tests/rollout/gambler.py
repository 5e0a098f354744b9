"""A policy for the switches, with a byte for a token. Only its pace is random."""

import asyncio
import random
import re

from simdom.rollout import Reply

CHANCES = {"lamp": 1.0, "fan": 0.5, "radio": 0.5, "kettle": 0.0}
CLUTTERED = 1000  # characters, beyond which it is lost


def rendered(messages):
    return "".join(f"<{message['role']}>{message['content']}</>" for message in messages).encode()


def reply_to(turn):
    dice = random.Random(f"{turn.episode} {turn.messages}")
    switch = [*re.findall(r"Turn on the (\w+)", turn.goal), None][turn.step]
    text = f"click('.{switch}')" if switch and dice.random() < CHANCES[switch] else "stop('')"
    text = "stop('')" if len(turn.observation) > CLUTTERED else text
    ids = list(f"{text}</>".encode())
    prompt = list(rendered(turn.messages) + b"<assistant>")
    logprobs = [-n / 4 for n in ids]
    return Reply(text, prompt_ids=prompt, reply_ids=ids, logprobs=logprobs, finish_reason="stop")


async def gamble(turn):
    await asyncio.sleep(random.uniform(0, 0.02))
    return reply_to(turn)
