"""Each page's main work, in headless Chromium. Any error in the browser's console fails the test."""

import asyncio
import re
import shutil
import subprocess
import time
from contextlib import asynccontextmanager
from functools import partial

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.console import TOKEN, running_console
from tests.support.model_server import Stream, delta
from tests.support.running_bot import settled
from tests.support.shared import SHARED, needs_shared

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
expect.set_options(timeout=60_000)

HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"
PAYOUT = "基础设施REITs每年至少要分配多少可供分配金额？"
PAGES = ("chat", "overview", "chats", "agents", "library", "funds")
FLAGS = (
    "--headless", "--no-sandbox", "--no-startup-window", "--no-first-run", "--remote-debugging-port=0",
    "--disable-gpu", "--disable-software-rasterizer", "--disable-dev-shm-usage", "--disable-extensions",
    "--disable-background-networking", "--disable-component-update", "--disable-renderer-backgrounding",
    "--disable-background-timer-throttling", "--no-proxy-server", "--password-store=basic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)  # fmt: skip


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    """The address of one browser for all these tests, since starting it costs more than most of them."""
    profile = tmp_path_factory.mktemp("chromium")
    command = [shutil.which("chromium"), *FLAGS, f"--user-data-dir={profile}"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    told = profile / "DevToolsActivePort"
    try:
        while not (told.exists() and told.read_text()):
            assert process.poll() is None
            time.sleep(0.05)
        yield f"http://127.0.0.1:{told.read_text().split()[0]}"
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def browsing(chromium):
    return partial(_browsing, chromium)


@asynccontextmanager
async def _browsing(chromium, console, start=None, locale="zh-CN", **options):
    """Gives the page, and afterwards checks that nothing went wrong, ran, or left for another host."""
    faults = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(chromium)
        page = await browser.new_page(locale=locale, reduced_motion="reduce", **options)
        page.set_default_timeout(60_000)
        page.on("console", lambda said: said.type in ("error", "warning") and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda sent: sent.url.startswith(console.base) or faults.append(sent.url))
        await page.goto(start or console.link)
        yield page
        assert await page.locator("main script, img[src=x], a[href^=javascript]").count() == 0
        await browser.close()
    assert faults == []


async def click(within, name, role="button"):
    await within.get_by_role(role, name=name, exact=True).click()


async def say(page, text):
    await expect(box := page.get_by_role("textbox", name="消息")).to_have_value("")
    await box.fill(text)
    await box.press("Enter")


async def choose_file(page, label, *files):
    async with page.expect_file_chooser() as chooser:
        await click(page, label)
    await (await chooser.value).set_files(
        [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files]
    )


async def test_chat_with_no_model(browsing, console):
    async with browsing(console) as page:
        await page.get_by_role("button", name="估值测算").click()
        await expect(page.get_by_role("cell", name="129,092.87", exact=True)).to_be_visible()
        await expect(page.locator(".picture img").first).not_to_have_js_property("naturalWidth", 0)
        await click(page, "导出 Excel")
        async with page.expect_download() as download:
            await page.locator("a.file").click()
        assert (await (await download.value).path()).read_bytes().startswith(b"PK")

        await click(page, "＋ 新对话")
        await expect(page.locator(".welcome")).to_be_visible()
        await say(page, "中午吃什么")
        await page.get_by_text("保持沉默").click()
        await expect(page.get_by_text("由谁判断")).to_be_visible()
        await say(page, PAYOUT)
        await page.locator(".cite").first.click()
        await expect(page.get_by_role("dialog")).to_contain_text("90%")
        await page.keyboard.press("Escape")

        await choose_file(
            page, "附件", ("<img src=x onerror=alert(1)>.md", f"# {HOSTILE}\n\n围墙是紫色的。".encode())
        )
        await say(page, "/library add")
        await expect(page.locator(".reply").last).to_contain_text(
            "<img src=x onerror=alert(1)>.md 已加入资料库"
        )
        await page.reload()
        await expect(page.locator(".own")).to_have_count(3)
        await page.get_by_role("button", name="删除 首年现金流").click()
        await click(page.get_by_role("dialog"), "删除")
        await expect(page.locator(".entry")).to_have_count(1)


async def test_a_models_answer_streams_and_stays_text(browsing, one_router, model):
    rest = f"至少 90%[1]。\n\n| 项 | 值 |\n|-|-|\n| **比例** | {HOSTILE} |\n\n"
    rest += "[点我](javascript:alert(3)) ![图](http://127.0.0.1:9/x.png)"
    draft_seen = asyncio.Event()

    def events():
        yield delta(content="先说结论，这一句最先出现。" * 4)
        while not draft_seen.is_set():
            yield 0.2
        yield from (delta(content=rest), delta("stop"))

    async with running_console(llm=model.settings) as console, browsing(console) as page:
        model.default = lambda _: Stream(events())
        await say(page, PAYOUT)
        await expect(page.locator(".reply")).to_contain_text("这一句最先出现")
        assert await page.get_by_role("log").locator(".reply").count() == 0
        draft_seen.set()
        await expect(page.get_by_role("log").get_by_role("cell", name=HOSTILE)).to_be_visible()
        await expect(page.locator(".reply")).to_have_count(1)
        assert await page.locator(".reply img").count() == 0
        await page.locator(".cite").first.click()
        await expect(page.get_by_role("dialog")).to_contain_text("90%")


async def test_overview_and_chats(browsing, one_router, telegram):
    async with running_console(telegram) as console, browsing(console) as page:
        telegram.say("这个地下车位怎么处理？", mention=False)
        telegram.say("你好", chat=telegram.strange_group)
        await settled(telegram, console.bot.runtime)
        await console.post("/api/chat", text=HOSTILE, chat=HOSTILE, user=HOSTILE)
        await click(page, "概览", "link")
        await expect(page.locator(".card", has_text="今日沉默").locator(".figure")).to_have_text("2")
        await expect(page.locator("li", has_text="Telegram").first).to_contain_text("已连接")
        await expect(page.locator(".finding", has_text="model")).to_contain_text("none set")
        assert await page.locator("rect.series1").nth(13).get_attribute("height") == "66.67%"

        await click(page, "群聊", "link")
        await click(page.get_by_role("row", name="待开通"), "开通")
        await expect(page.get_by_role("row", name=telegram.strange_group)).to_contain_text("已开通")
        await click(page, f"local:{HOSTILE}", "link")
        await expect(page.locator(".said")).to_have_text(HOSTILE)
        await click(page, "成员", "link")
        await click(page, "忽略")
        await expect(page.locator("main").get_by_text("已忽略")).to_be_visible()

        await click(page, "群聊", "link")
        await click(page, f"群{telegram.group[1:]}", "link")
        await click(page, "漏答 1", "link")
        await click(page, "法务风控")
        await expect(page.get_by_text("最近没有漏掉的提问")).to_be_visible()
        await click(page, "设置", "link")
        await page.get_by_label("chat.quiet_hours").fill("22点到8点")
        await page.keyboard.press("Enter")
        await expect(page.get_by_label("chat.quiet_hours")).to_have_value("22:00-08:00")
        await expect(page.get_by_label("chat.quiet_hours")).to_be_focused()
        await click(page, "黑名单", "link")
        await click(page, "移除 你好")
        await expect(page.get_by_role("button", name="移除 你好")).to_have_count(0)
        await click(page, "改动记录", "link")
        await expect(page.locator("code.said")).to_contain_text(["/blacklist", "quiet_hours", "/teach legal"])


async def test_agents(browsing, tmp_path):
    asked = "请问海绵城市的雨水花园怎么验收？"
    async with running_console() as console, browsing(console) as page:
        await click(page, "专家", "link")
        await click(page, "＋ 新建专家", "link")
        await page.get_by_label("ID", exact=True).fill("Green!")
        await page.get_by_label("名称", exact=True).fill("绿建")
        await page.get_by_label("简介", exact=True).fill(HOSTILE)
        await page.get_by_label("触发词").fill("海绵城市，雨水花园")
        await click(page, "保存")
        await expect(page.get_by_label("ID", exact=True)).to_have_accessible_description(
            re.compile("小写字母")
        )
        await page.get_by_label("ID", exact=True).fill("green")
        await page.get_by_label("试一句话").fill(asked)
        await click(page, "试一试")
        await expect(page.locator(".outcome .badge")).to_have_text(["绿建", "保持沉默"])
        assert not (tmp_path / "data" / "agents").exists()
        await click(page, "保存")
        await expect(page.locator(".tile", has_text="绿建")).to_contain_text(HOSTILE)
        assert (await console.post("/api/chat", text=asked))["decision"]["agent"] == "green"


async def test_library(browsing, console):
    async with browsing(console) as page:
        await click(page, "资料库", "link")
        earlier = "".join(f"第{n}条 会议记录应当保存{n}个月。\n\n" for n in range(1, 120))
        rules = f"管理办法\n\n{earlier}第120条 青鸟项目的围墙是紫色的。{HOSTILE}"
        await choose_file(page, "上传文件", ("青鸟.txt", rules.encode()))
        await expect(page.get_by_role("row", name="青鸟.txt")).to_be_visible()
        await page.get_by_role("searchbox").fill("青鸟项目的围墙")
        await page.keyboard.press("Enter")
        await page.locator("li", has_text="紫色").get_by_role("link").click()
        await expect(page.locator(".reading li").first).to_contain_text(HOSTILE)
        await click(page, "资料库", "link")
        await click(page, "删除")
        await click(page.get_by_role("dialog"), "删除")
        await expect(page.get_by_role("row", name="青鸟.txt")).to_have_count(0)
    assert "broken.pdf" in (await console.upload("broken.pdf", b"%PDF-1.7", 400))["error"]


async def test_funds_sort_by_value(browsing, console):
    prices = "代码,日期,收盘价\n180101,2024-01-31,9.5\n180101,2024-02-29,2.5\n"
    prices += "180201,2024-02-29,10.25\n508000,2024-02-29,3\n"
    await console.upload("价格.csv", prices.encode())
    async with browsing(console) as page:
        await click(page, "基金", "link")
        for order in (["180201", "508000", "180101"], ["180101", "508000", "180201"]):
            await page.get_by_role("button", name="收盘价").click()
            await expect(page.locator("tbody a")).to_contain_text(order)
        await page.get_by_role("link", name="180101").click()
        await expect(page.locator("circle")).to_have_count(2)
        await click(page, "2.5")
        await expect(page.get_by_role("dialog")).to_contain_text("价格.csv")


@needs_shared
async def test_a_funds_figure_opens_its_page(browsing, console):
    await console.upload("季报.pdf", (SHARED / "reits" / "reports" / "180101_2023Q4.pdf").read_bytes())
    async with browsing(console) as page:
        await click(page, "基金", "link")
        await page.get_by_role("link", name="180101").click()  # though no price is held
        await click(page, "5,600.81")
        await expect(page.get_by_role("dialog")).to_contain_text("季报.pdf · 第 7 页")
        await expect(page.locator("mark").first).to_have_text("56,008,086.56")


async def test_signing_in_by_keyboard_in_english_on_a_phone(browsing, console):
    phone = {"viewport": {"width": 360, "height": 700}, "locale": "en-US"}
    await console.say(PAYOUT)
    async with browsing(console, console.base, **phone) as page:
        await page.get_by_label("Access token").fill(TOKEN)
        await page.keyboard.press("Enter")
        for name in PAGES:
            await page.get_by_role("link", name=name.title(), exact=True).press("Enter")
            await expect(page.locator("main[aria-busy]")).to_have_count(0)
            await expect(page).to_have_title(f"{name.title()} · Yuanzhuo")
            await asyncio.sleep(0.2)
            assert await page.locator("main").evaluate("main => main.scrollWidth") <= 360, name
        assert await page.evaluate("() => document.cookie") == ""
        await click(page, "中文")
        await click(page, "退出")
        await expect(page.get_by_label("Access token")).to_be_visible()
