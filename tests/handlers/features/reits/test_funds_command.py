"""`yuanzhuo funds`, with the exchanges and the source of prices on loopback."""

import asyncio
import json
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.filings import report
from tests.support.shared import SHARED, needs_shared


async def funds(*arguments):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "yuanzhuo", "funds", *arguments, stdout=pipe, stderr=pipe
    )
    out, errors = await process.communicate()
    return process.returncode, out.decode(), errors.decode()


async def test_read_gives_a_line_a_file_and_stores_nothing(tmp_path):
    Path("good.txt").write_bytes(report()[1])
    Path("bad.pdf").write_bytes(b"%PDF-1.4 torn")
    status, out, _ = await funds("read", "bad.pdf", "good.txt", "absent.pdf", "--json")
    bad, good, absent = map(json.loads, out.splitlines())
    assert (status, list(bad), list(absent)) == (2, ["error"], ["error"])
    assert (good["code"], good["period"], good["figures"]["revenue"]) == (
        "508056",
        "2023Q3",
        {"value": 9e7, "page": 3},
    )
    assert not (tmp_path / "data").exists()


class Sites:
    def __init__(self):
        self.downloads, self.listings, self.prices, self.broken = [], [], [], {"q4.pdf"}

    async def shanghai(self, request):
        form = await request.post()
        self.listings.append(dict(form))
        pages = [
            [("2023年第4季度报告", "q4.pdf"), ("季度报告提示性公告", "x.pdf")],
            [("2023年第3季度报告", "q3.pdf")],
        ]
        rows = [
            {"title": title, "url": f"/c/{path}"} for title, path in pages[int(form["pageHelp.pageNo"]) - 1]
        ]
        return web.json_response({"pageHelp": {"pageCount": 2, "data": rows}})

    async def shenzhen(self, request):
        assert (await request.json())["stock"] == ["180202"]
        return web.json_response(
            {"announceCount": 1, "data": [{"id": "m6", "title": "2026年6月主要运营数据的公告"}]}
        )

    async def file(self, request):
        name = request.match_info.get("name") or request.query["id"]
        self.downloads.append(name)
        if name in self.broken:
            return web.Response(status=404)
        file = {"q3.pdf": "508001_2023Q3", "q4.pdf": "508001_2023Q4", "m6": "180202_2026-06"}[name]
        return web.Response(body=(SHARED / f"reits/reports/{file}.pdf").read_bytes())

    async def closes(self, request):
        self.prices.append(dict(request.query))
        if len(self.prices) == 1:
            return web.Response(status=503)
        return web.json_response(
            {"data": {"klines": ["2023-12-29,7,7.1,8,6,1,1", "2024-01-02,7,7.2,8,6,1,1"]}}
        )


@pytest.fixture
async def sites(monkeypatch):
    fake, app = Sites(), web.Application()
    app.router.add_post("/commonSoaQuery.do", fake.shanghai)
    app.router.add_post("/api/disc/announcement/annList", fake.shenzhen)
    app.router.add_get("/c/{name}", fake.file)
    app.router.add_get("/api/disc/info/download", fake.file)
    app.router.add_get("/api/qt/stock/kline/get", fake.closes)
    async with TestServer(app, host="127.0.0.1") as server:
        for name in ("SSE_LIST", "SSE_FILES", "SZSE", "PRICES"):
            monkeypatch.setenv(f"YUANZHUO_FUNDS__{name}", f"http://127.0.0.1:{server.port}")
        monkeypatch.setenv("YUANZHUO_FUNDS__PAUSE_SECONDS", "0.01")
        yield fake


@needs_shared
async def test_sync_keeps_what_it_fetched_and_goes_on_from_there(sites):
    status, _, errors = await funds("sync", "沪杭甬", "180202")
    assert status == 2
    assert "508001: 127.0.0.1 answered 404" in errors
    assert sites.downloads == ["q3.pdf", "q4.pdf", "m6"]
    assert {(each["secid"], each["fqt"]) for each in sites.prices} == {("1.508001", "0"), ("0.180202", "0")}
    sites.broken.clear()
    assert (await funds("sync", "508001", "180202"))[0] == 0
    assert sites.downloads[3:] == ["q4.pdf"]
    assert sites.prices[-1]["beg"] == "20240101"
    assert sites.listings[-1]["startDate"] == "2021-06-01"  # the run that failed did not move it on
    _, out, _ = await funds("ask", "508001 收入 收盘价", "--json")
    assert [(each["when"], each["value"]) for each in json.loads(out)["figures"]] == [
        ("2023Q4", 180586105.38),
        ("2024-01-02", 7.2),
    ]
