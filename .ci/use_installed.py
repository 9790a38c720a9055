"""Run by the interpreter that the package was installed into, away from the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import yuanzhuo

checkout, scratch = map(Path, sys.argv[1:])
installed = Path(yuanzhuo.__file__).parent
assert not installed.is_relative_to(checkout), installed

tracked = subprocess.check_output(["git", "ls-files"], cwd=checkout / "yuanzhuo", text=True).splitlines()
missing = [name for name in tracked if not (installed / name).is_file()]
assert not missing, f"not shipped: {missing}"

command = Path(sys.executable).with_name("yuanzhuo")
env = {"PATH": os.environ["PATH"], "YUANZHUO_DATA_DIR": str(scratch), "YUANZHUO_CACHE_DIR": str(scratch)}
requests = [
    {"text": "基础设施REITs每年至少要分配多少可供分配金额？"},
    {"text": "中午吃什么"},
    {"text": "/calc dcf 首年现金流8000万，增长2%，30年，折现率6.5%"},
    {"text": "/story new"},
    {"text": "/negotiate acquisition"},
]
done = subprocess.run(
    [command, "chat", "--json"],
    input="".join(f"{json.dumps(request)}\n" for request in requests),
    env=env,
    stdout=subprocess.PIPE,
    text=True,
    check=True,
)
rule, chatter, dcf, story, game = (json.loads(line)["replies"] for line in done.stdout.splitlines())
assert rule[0]["agent"] == "operations", rule
assert "90%" in rule[0]["text"], rule
assert not chatter, chatter
assert "129,092.87" in dcf[0]["text"], dcf
assert any(reply["files"] for reply in dcf), dcf
assert story[0]["agent"] == "story", story
assert any(reply["buttons"] for reply in game), game

token = "a-token-for-the-installed-console"
env |= {"YUANZHUO_WEB__TOKEN": token, "YUANZHUO_MONITOR__LISTEN": "off"}
with subprocess.Popen([command, "web", "--listen", "0"], env=env, stdout=subprocess.PIPE, text=True) as web:
    try:
        link = next(word for line in web.stdout for word in line.split() if word.startswith("http://"))

        def fetch(route, body=None):
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            request = Request(link.partition("/login")[0] + route, body, headers)
            return build_opener(ProxyHandler({})).open(request, timeout=120).read()

        assert b"app.js" in fetch("/")
        assert all(fetch(route) for route in ("/static/app.js", "/static/pages/chat.js", "/api/overview"))
        answer = json.loads(fetch("/api/chat", json.dumps(requests[0]).encode()))
        assert "90%" in answer["replies"][0]["text"], answer
    finally:
        web.terminate()
print(f"The installed package works ({scratch.name}).")
