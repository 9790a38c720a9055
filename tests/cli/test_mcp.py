import os
import sys

from mcp import Client, StdioServerParameters


async def test_the_official_client_gets_the_tools_and_no_chats_data(group):
    await group.send("", file=("底价.txt", "青龙仓的底价是 7.77 亿元。".encode()))
    assert "7.77" in (await group.send("/library search 青龙仓底价")).text
    launch = StdioServerParameters(
        command=sys.executable, args=["-m", "yuanzhuo", "mcp"], env=dict(os.environ)
    )
    async with Client(launch) as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert {"dcf", "irr", "search", "read"} <= names
        assert names.isdisjoint({"workbook", "query_table"})

        valued = await client.call_tool("dcf", {"cash_flow": "6000万", "years": "15", "rate": "7%"})
        assert "54,647.48" in valued.content[0].text
        assert round(valued.structured_content["value"], 2) == 54_647.48

        found = await client.call_tool("search", {"query": "原始权益人战略配售比例"})
        assert "20%" in found.content[0].text
        assert "7.77" not in (await client.call_tool("search", {"query": "青龙仓底价"})).model_dump_json()

        for name, arguments in [("dcf", {"rate": "很高"}), ("dcf", {"file": "底价.txt"}), ("workbook", {})]:
            assert (await client.call_tool(name, arguments)).is_error
