"""An AutoGen agent does one task, through MCP.

    pip install autogen-agentchat "autogen-ext[mcp,openai]" "mcp<2"
    simdom mcp shop --port 8000 --log steps.jsonl &
    python examples/autogen_agent.py http://127.0.0.1:8000/mcp MODEL

OPENAI_API_KEY and OPENAI_BASE_URL name the model's endpoint. The rewards are in the log.
"""

import asyncio
import sys

from autogen_agentchat.agents import AssistantAgent
from autogen_ext.models.openai import OpenAIChatCompletionClient
from autogen_ext.tools.mcp import McpWorkbench, StreamableHttpServerParams

ABILITIES = {
    "family": "unknown",
    "function_calling": True,
    "vision": False,
    "json_output": False,
    "structured_output": False,
}


async def main(url: str, model: str) -> None:
    llm = OpenAIChatCompletionClient(model=model, model_info=ABILITIES, parallel_tool_calls=False)
    async with McpWorkbench(StreamableHttpServerParams(url=url)) as tools:
        agent = AssistantAgent("browser", llm, workbench=tools, max_tool_iterations=100)
        request = "Call start_task, and carry out its goal until the episode ends."
        print((await agent.run(task=request)).messages[-1].to_text())
    await llm.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
