"""`yomitoki mcp`, through the SDK's own client."""

import asyncio
import os

from mcp import ClientSession, StdioServerParameters, stdio_client

from core.answering.agent.agent_state import LONGEST_RESULT
from support import COMMAND, ENGLISH, JAPANESE

QUOTE = "It weighed forty pounds"


def talk(conversation):
    async def run():
        server = StdioServerParameters(command=COMMAND, args=["mcp"], env=dict(os.environ))
        with open(os.devnull, "w") as log:
            async with stdio_client(server, log) as streams, ClientSession(*streams) as session:
                await session.initialize()

                async def use(tool, **arguments):
                    result = await session.call_tool(tool, arguments)
                    return "Error: " * result.is_error + result.content[0].text

                return await conversation(session, use)

    return asyncio.run(run())


def test_an_assistant_reads_and_checks_its_quotes(samples):
    async def conversation(session, use):
        tools = (await session.list_tools()).tools
        assert {"books", "search", "find", "read", "people", "ties", "scenes", "check_quotes"} <= {
            t.name for t in tools
        }
        assert all(tool.annotations.read_only_hint for tool in tools)
        assert ENGLISH in await use("books") and ENGLISH not in await use("books", containing=JAPANESE)
        assert QUOTE in await use("search", book=ENGLISH, query="how much the bell weighed")
        assert "total 4" in await use("find", book=JAPANESE, text="銀時計")
        assert "-husband of-> 静江" in await use("ties", book=JAPANESE, name="静江")
        assert "静江" in await use("people", book=JAPANESE) and "@" in await use("scenes", book=JAPANESE, name="静江")
        assert "9 円" in await use("calculate", expression="十五円-六円")
        assert len(await use("read", book=JAPANESE, position=0, length=10**9)) <= LONGEST_RESULT
        checked = await use("check_quotes", book=ENGLISH, quotes=[QUOTE.upper(), "It weighed fifty pounds"])
        start = samples.text(ENGLISH).index(QUOTE)
        assert f"{start}–{start + len(QUOTE)}] {QUOTE}\n2. NOT FOUND" in checked
        pieces = await use("check_quotes", book=ENGLISH, quotes=["It weighed ... pounds"])
        assert "ONLY IN PIECES" in pieces and QUOTE in pieces
        assert QUOTE in await use("read", book=ENGLISH, position=f"@{start}")
        assert "Give book" in await use("search", query="bell")
        assert (await use("find", book=ENGLISH, text="(", pattern=True)).startswith("Error")

    talk(conversation)


def test_a_guard_that_is_set_meanwhile_holds(samples):
    start = samples.text(ENGLISH).index(QUOTE)

    async def conversation(session, use):
        assert QUOTE in await use("read", book=ENGLISH, position=start)
        samples.set_guard(ENGLISH, start)
        results = [
            await use("read", book=ENGLISH, position=start - 1, length=4000),
            await use("read", book=ENGLISH, position=start + 1),
            await use("search", book=ENGLISH, query=QUOTE),
            await use("find", book=ENGLISH, text="weighed.*", pattern=True),
            await use("find", book="all", text="weighed"),
            await use("books"),
        ]
        assert not any("forty" in result or str(samples.book(ENGLISH).length) in result for result in results)
        later, invented = [await use("check_quotes", book=ENGLISH, quotes=[q]) for q in (QUOTE, "It weighed a ton")]
        assert later == invented

    talk(conversation)
    assert samples.guard(ENGLISH) == start
