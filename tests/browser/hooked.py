"""Run by test_hook.py in BrowserGym's Python: replies in, what a policy would see out."""

import json
import re
import site
import sys

job = json.load(sys.stdin)
for folder in job["packages"]:  # after BrowserGym's own, as if both were installed together
    site.addsitedir(folder)


def with_ids(reply, page):
    """`{StaticText 'Name'}` stands for that line's id, where the harness's ids are arbitrary."""
    return re.sub(
        r"\{(StaticText '\w+')\}", lambda line: re.search(rf"\[(\d+)\] {line[1]}", page)[1], reply
    )


def main():
    import gymnasium

    from simdom.browser.chromium import LOOPBACK_ONLY, use_chromium
    from simdom.browser.hook import AsSimdom
    from simdom.browser.tasks import register

    use_chromium(job["chromium"], LOOPBACK_ONLY)
    name = register(job["server"], job["tasks"])[0]
    with AsSimdom(gymnasium.make(name, pre_observation_delay=0), **job["options"]) as env:
        seen = [env.reset(seed=job["seed"])[0] | {"prompt": env.prompt}]
        for reply in job["replies"]:
            observation, reward, done, *_ = env.step(with_ids(reply, seen[-1]["observation"]))
            seen.append(observation | {"reward": reward, "done": done})
    json.dump(seen, sys.stdout)


main()
