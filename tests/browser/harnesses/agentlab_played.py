"""Run by check_agentlab.py in AgentLab's Python: its own agent, with a scripted model, twice."""

import json
import os
import site
import sys
from dataclasses import dataclass, replace

job = json.load(sys.stdin)
answers, sys.stdout = sys.stdout, sys.stderr
for folder in job["packages"]:  # after AgentLab's own, as if both were installed together
    site.addsitedir(folder)
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"


@dataclass
class Script:
    """Stands for both a model's arguments and the model."""

    model_name: str = "script"
    max_total_tokens = max_input_tokens = None
    vision_support = False

    def make_model(self):
        self.replies, self.prompts = iter(job["replies"]), []
        return self

    def __call__(self, messages):
        self.prompts.append("\n".join(map(str, messages)))
        return {"role": "assistant", "content": next(self.replies)}

    def get_stats(self):
        return {}


def new_agent():
    from agentlab.agents.generic_agent.agent_configs import FLAGS_GPT_4o
    from agentlab.agents.generic_agent.generic_agent import GenericAgentArgs
    from bgym import DEFAULT_BENCHMARKS

    flags = replace(FLAGS_GPT_4o.copy(), max_prompt_tokens=None)  # its tokenizer is a download
    arguments = GenericAgentArgs(chat_model_args=Script(), flags=flags)
    arguments.set_benchmark(DEFAULT_BENCHMARKS["webarena"](), demo_mode=False)
    return arguments.make_agent()


def in_chromium(agent):
    import gymnasium

    from simdom.browser.chromium import LOOPBACK_ONLY, use_chromium
    from simdom.browser.tasks import register

    use_chromium(job["chromium"], LOOPBACK_ONLY)
    (name,) = register(job["server"], [job["task"]])
    options = {"viewport": {"width": 1280, "height": job["height"]}, "timeout": 30_000}
    with gymnasium.make(name, action_mapping=agent.action_set.to_python_code, **options) as env:
        (seen, _), done = env.reset(seed=job["seed"]), False
        while not done:
            action, _ = agent.get_action(agent.obs_preprocessor(seen))
            seen, _, done, _, info = env.step(action)
    return info["task_info"]["simdom"]


def main():
    from agentlab_agent import play

    simulated, real = new_agent(), new_agent()
    success = play(simulated, job["pack"], job["task"], job["seed"])
    status = in_chromium(real)
    prompts = [simulated.chat_llm.prompts, real.chat_llm.prompts]
    json.dump({"success": success, "status": status, "prompts": prompts}, answers)


main()
