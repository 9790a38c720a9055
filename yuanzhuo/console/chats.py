"""The chats page: every chat, what was decided in it, and how it is set up."""

from typing import get_args

from aiohttp import web

from yuanzhuo.bot.channel import prefix_of
from yuanzhuo.bot.runtime.orders import HOLDER
from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.config.settings import Settings
from yuanzhuo.console import decisions
from yuanzhuo.console.json_requests import Form, Id, Json, NotFound, Number, Words, answer, lang_of, query
from yuanzhuo.console.running_bot import BOT
from yuanzhuo.core.language import Lang, normalise, shorten
from yuanzhuo.handlers.features.admin.missed import LINES_SEARCHED, missed_in
from yuanzhuo.handlers.features.admin.overrides import shown
from yuanzhuo.handlers.turn.chat import Setup, set_up
from yuanzhuo.handlers.turn.control import AMENDMENTS, Amendment
from yuanzhuo.handlers.turn.notes import speaker
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.handlers.turn.state import Activity
from yuanzhuo.routing.missed import likely_experts
from yuanzhuo.storage import browsing, chats, records
from yuanzhuo.storage.chats import StoredChat

PAGE = 30
PLATFORMS = ("telegram", "feishu", "wecom", "dingtalk")  # those with a list of allowed chats

routes = web.RouteTableDef()


class _Search(Form):
    q: Words = ""
    start: Number = 0


class _One(Form):
    chat: Id


def channel_of(chat: str) -> str:
    return prefix_of(chat).removesuffix(":") or "telegram"


def listed_ids(settings: Settings, chat: str, which: str) -> frozenset[str]:
    """The `owners` or `allowed_chats` of the chat's platform, connected or not, as they are stored."""
    prefix = prefix_of(chat)
    ids = getattr(getattr(settings, channel_of(chat)), which) if channel_of(chat) in PLATFORMS else ()
    return frozenset(prefix + str(each).removeprefix(prefix) for each in ids)


def _access(settings: Settings, chat: str, stored: StoredChat) -> str:
    if channel_of(chat) not in PLATFORMS:
        return "open"
    if stored.allowed is not None:
        return "allowed" if stored.allowed else "denied"
    if not listed_ids(settings, chat, "allowed_chats").isdisjoint((chat, stored.former)):
        return "allowed"
    return "member" if Activity.model_validate_json(stored.activity or "{}").drawn else "waiting"


def _summary(services: Services, chat: str, stored: StoredChat) -> Json:
    ever = Activity.model_validate_json(stored.activity or "{}").spending.ever
    return {
        "chat": chat,
        "title": stored.title,
        "channel": channel_of(chat),
        "access": _access(services.settings, chat, stored),
        "messages": ever.messages,
        "tokens": ever.tokens,
    }


@routes.get("/api/chats")
async def listing(request: web.Request) -> web.Response:
    services, search = request.app[BOT].services, query(request, _Search)
    spellings = {search.q.strip(), normalise(search.q).strip()} - {""}
    page, total = await browsing.chat_page(services.database, spellings, search.start, PAGE)
    rows = [
        _summary(services, chat, stored)
        | {"at": last and last.at, "last": last and shorten(last.text, 80)}
        | {"speaker": last and speaker(last, services.router.roster)}
        for chat, stored, last in page
    ]
    return answer({"chats": rows, "total": total, "page": PAGE})


@routes.get("/api/decisions")
async def everywhere(request: web.Request) -> web.Response:
    services, lang = request.app[BOT].services, lang_of(request)
    router = set_up(services, None).router
    lines = await browsing.lines_everywhere(services.database, 4 * PAGE)
    found = [row for each in lines if (row := decisions.judged(each, router.roster, lang))]
    titles = await browsing.titles(services.database, {row["chat"] for row in found})
    rows = [row | {"title": titles.get(row["chat"])} for row in found[: 2 * PAGE]]
    return answer({"decisions": rows, "agents": decisions.teachable(router, lang)})


def _settings(setup: Setup) -> list[Json]:
    rows = []
    for name, value in setup.tuning.flat().items():
        section, _, field = name.partition(".")
        kind = type(getattr(setup.tuning, section)).model_fields[field].annotation
        choices = (
            ("on", "off") if kind is bool else [each for each in get_args(kind) if isinstance(each, str)]
        )
        changed = name in setup.config.overrides
        rows.append({"name": name, "value": shown(value), "choices": choices, "changed": changed})
    return rows


def _members(lines: list[browsing.Numbered], setup: Setup) -> list[Json]:
    """Those who are ignored, and those who wrote lately."""
    found: dict[str, Json] = {
        member: {"id": member, "name": name, "ignored": True, "at": None}
        for member, name in setup.config.ignored.items()
    }
    for _, _, line in lines:
        if line.agent is None and line.member not in (HOLDER.id, ""):
            name = speaker(line, setup.router.roster)
            found.setdefault(line.member, {"id": line.member, "name": name, "ignored": False, "at": line.at})
    return list(found.values())


def _missed(lines: list[browsing.Numbered], setup: Setup, lang: Lang) -> list[Json]:
    by_message = {each.line.message_id: each for each in lines if each.line.agent is None}
    return [
        row | {"likely": likely_experts(question.text, setup.router)}
        for question in missed_in([each.line for each in reversed(lines)], setup.router)[:PAGE]
        if (row := decisions.judged(by_message[question.message_id], setup.router.roster, lang))
    ]


@routes.get("/api/chats/one")
async def one(request: web.Request) -> web.Response:
    services, lang, chat = request.app[BOT].services, lang_of(request), query(request, _One).chat
    if (stored := await chats.load(services.database, chat)) == StoredChat():
        raise NotFound("没有这个会话。", "There is no such chat.")
    setup = set_up(services, stored.config)
    config, roster = setup.config, setup.router.roster
    lines = await browsing.lines_of(services.database, chat, LINES_SEARCHED)
    logged = await records.latest(services.database, chat, AMENDMENTS.kind, "", 2 * PAGE)
    return answer(
        _summary(services, chat, stored)
        | {
            "muted": config.is_muted(services.clock()),
            "decisions": [row for each in lines[: 4 * PAGE] if (row := decisions.judged(each, roster, lang))],
            "missed": _missed(lines, setup, lang),
            "agents": decisions.teachable(setup.router, lang),
            "roster": [
                {"id": p.id, "name": p.title(lang), "enabled": p.id not in config.disabled}
                for p in roster.agents.values()
                if p.id != COORDINATOR
            ],
            "lessons": [
                {"text": text, "name": agent and decisions.name_of(roster, agent, lang)}
                for text, agent in config.lessons
            ],
            "settings": _settings(setup),
            "blacklist": config.greetings,
            "members": _members(lines, setup),
            "log": [Amendment.model_validate_json(each).model_dump() for each in reversed(logged.values())],
        }
    )
