"""A LangChain agent does one task, through MCP.

    pip install langchain langchain-mcp-adapters langchain-openai
    simdom mcp shop --port 8000 --log steps.jsonl &
    python examples/langchain_agent.py http://127.0.0.1:8000/mcp MODEL

OPENAI_API_KEY and OPENAI_BASE_URL name the model's endpoint. The rewards are in the log.
"""

import asyncio
import sys

from langchain.agents import create_agent
from langchain_mcp_adapters.client import MultiServerMCPClient
from langchain_openai import ChatOpenAI


async def main(url: str, model: str) -> None:
    client = MultiServerMCPClient({"simdom": {"transport": "streamable_http", "url": url}})
    agent = create_agent(ChatOpenAI(model=model), await client.get_tools())
    request = "Call start_task, and carry out its goal until the episode ends."
    result = await agent.ainvoke({"messages": [("user", request)]}, {"recursion_limit": 200})
    print(result["messages"][-1].content)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
