"""A LlamaIndex agent does one task, through MCP.

    pip install llama-index-tools-mcp llama-index-llms-openai-like
    simdom mcp shop --port 8000 --log steps.jsonl &
    python examples/llamaindex_agent.py http://127.0.0.1:8000/mcp MODEL

OPENAI_API_KEY and OPENAI_BASE_URL name the model's endpoint. The rewards are in the log.
"""

import asyncio
import os
import sys

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.llms.openai_like import OpenAILike
from llama_index.tools.mcp import BasicMCPClient, McpToolSpec


async def main(url: str, model: str) -> None:
    llm = OpenAILike(
        model=model,
        api_base=os.environ.get("OPENAI_BASE_URL"),
        is_chat_model=True,
        is_function_calling_model=True,
        context_window=128_000,
    )
    tools = await McpToolSpec(BasicMCPClient(url)).to_tool_list_async()
    agent = FunctionAgent(tools=tools, llm=llm, streaming=False)
    request = "Call start_task, and carry out its goal until the episode ends."
    print(await agent.run(request, max_iterations=100))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
