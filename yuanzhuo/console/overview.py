"""The overview page: health, queues and the last fortnight's traffic."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, Callable
from datetime import timedelta
from typing import get_args

from aiohttp import web

from yuanzhuo.console.chats import PLATFORMS
from yuanzhuo.console.json_requests import Form, Json, answer, body
from yuanzhuo.console.running_bot import BOT, RunningBot
from yuanzhuo.core.logs import blanked
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.handlers.turn.traffic import Counted
from yuanzhuo.storage import traffic
from yuanzhuo.storage.backlogs import backlogs

# Given whether to be thorough, it yields `doctor`'s findings: verdict, subject and detail.
Doctor = Callable[[bool], AsyncGenerator[tuple[str, str, str]]]
DAYS = 14
_FRESH_SECONDS = 600  # a check calls the model, which is paid for


class _Asked(Form):
    thorough: bool = False


def _channels(bot: RunningBot) -> list[Json]:
    connections, settings = bot.runtime.connections, bot.services.settings
    healths = zip(connections.all.values(), connections.health(receives=True), strict=True)
    states = {channel.name: "up" if all(checks.values()) else "down" for channel, checks in healths}
    for name in PLATFORMS:
        is_set = settings.telegram.token if name == "telegram" else getattr(settings, name).is_set
        states.setdefault(name, "idle" if is_set else "unset")
    return [{"name": name, "state": state} for name, state in states.items()]


async def _days(services: Services) -> list[Json]:
    await services.traffic.store(services.database, services.settings.chat)
    today = services.settings.chat.local_time(services.clock()).date()
    days = [str(today - timedelta(back)) for back in reversed(range(DAYS))]
    counts = await traffic.read(
        services.database, [(day, what) for day in days for what in get_args(Counted)]
    )
    rows = [{what: counts[day, what] for what in get_args(Counted)} for day in days]
    return [
        {"day": day, "messages": row["answers"] + row["silences"], **row}
        for day, row in zip(days, rows, strict=True)
    ]


async def overview(request: web.Request) -> web.Response:
    bot = request.app[BOT]
    services, counters = bot.services, bot.runtime.counters
    queues = {
        name: {"waiting": waiting, "seconds": round(time.time() - oldest) if oldest else 0}
        for name, (waiting, oldest) in (await backlogs(services.database)).items()
    }
    return answer(
        {
            "channels": _channels(bot),
            "model": services.settings.llm.model or None,
            "queues": queues,
            "failures": {
                "turns": counters.turns_failed,
                "replies": counters.replies_dropped,
                "model": services.model_counts["model_failures"],
            },
            "days": await _days(services),
            "timezone": services.settings.chat.timezone,
        }
    )


class _Checkup:
    def __init__(self, doctor: Doctor) -> None:
        self._doctor = doctor
        self._alone = asyncio.Lock()
        self._last: Json = {"at": 0}

    async def run(self, request: web.Request) -> web.Response:
        thorough = (await body(request, _Asked)).thorough
        secrets = request.app[BOT].services.settings.secrets()
        async with self._alone:
            if thorough or time.time() - self._last["at"] > _FRESH_SECONDS:
                async with contextlib.aclosing(self._doctor(thorough)) as findings:
                    found = [
                        {"verdict": verdict, "subject": subject, "detail": blanked(detail, secrets)}
                        async for verdict, subject, detail in findings
                    ]
                self._last = {"at": time.time(), "findings": found}
        return answer(self._last)


def install(app: web.Application, doctor: Doctor) -> None:
    app.add_routes([web.get("/api/overview", overview), web.post("/api/checkup", _Checkup(doctor).run)])
