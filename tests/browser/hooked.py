"""Run by test_hook.py in BrowserGym's Python: replies in, what a policy would see out."""

import json
import site
import sys

job = json.load(sys.stdin)
for folder in job["packages"]:  # after BrowserGym's own, as if both were installed together
    site.addsitedir(folder)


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
            observation, reward, done, *_ = env.step(reply)
            seen.append(observation | {"reward": reward, "done": done})
    json.dump(seen, sys.stdout)


main()
