"""The agents page. A saved profile is a file in the host's `agents/` folder, and serves every chat."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from aiohttp import web
from anyio import BrokenWorkerProcess
from pydantic import AfterValidator

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import Roster, load_roster, parse_yaml
from yuanzhuo.console import decisions
from yuanzhuo.console.json_requests import Form, Id, NotFound, Words, answer, body, lang_of
from yuanzhuo.console.profile_form import Faults, as_yaml, form_of, read_form
from yuanzhuo.console.running_bot import BOT
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.offload import in_process
from yuanzhuo.handlers.turn.chat import set_up
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.llm.cleaning import storable
from yuanzhuo.routing.decision import Query
from yuanzhuo.routing.router import Router, fill_cache

log = logging.getLogger(__name__)


class _Draft(Form):
    editing: Words = ""  # the agent's id, unless it is new
    form: dict[str, Annotated[str, AfterValidator(storable)]]


class _Trial(_Draft):
    text: Id


def _folder(services: Services) -> Path:
    return services.settings.data_dir / "agents"


def _own_files(services: Services) -> dict[str, Path]:
    """By id, since the host may have called a file anything."""
    paths = [path for path in sorted(_folder(services).glob("*.y*ml")) if path.stem != "panel"]
    return {parse_yaml(path.read_bytes(), Profile, path.name).id: path for path in paths}


def _profile(services: Services, agent: str) -> Profile:
    if agent not in services.router.roster.agents:
        raise NotFound("没有这位成员。", "There is no such agent.")
    return services.router.roster.agents[agent]


def _read(request: web.Request, draft: _Draft) -> Profile:
    services = request.app[BOT].services
    old = _profile(services, draft.editing) if draft.editing else None
    return read_form(draft.form, old, services.router.roster, services.catalog.commands, lang_of(request))


async def _learn(services: Services, roster: Roster) -> Router:
    cache = services.settings.cache_dir
    with contextlib.suppress(TimeoutError, BrokenWorkerProcess):  # it is then learned here
        await in_process(fill_cache, roster, cache)
    return await asyncio.to_thread(Router, roster, cache)


def _put(path: Path, content: bytes | None) -> None:
    try:
        if content is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        (partial := path.with_suffix(".tmp")).write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise UserError(
            f"无法写入 {path.name}：{error.strerror}", f"Cannot write {path.name}: {error.strerror}"
        ) from None


def _roster_after(services: Services, agent: str, content: bytes | None) -> Roster:
    """Writes or removes the agent's file, and puts it back if the panel would no longer start."""
    files = _own_files(services)
    path = files.get(agent, _folder(services) / f"{agent}.yaml")
    while agent not in files and path.exists():  # it holds another agent
        path = path.with_stem(f"{path.stem}_")
    before = path.read_bytes() if agent in files else None
    _put(path, content)
    try:
        return load_roster(services.settings.panel_folder, _folder(services))
    except UserError:
        _put(path, before)
        raise


def _refusal(faults: Mapping[str, str]) -> web.Response:
    """A form with faults is an ordinary result, and a browser would log any other status as an error."""
    return answer({"faults": faults})


class _Workshop:
    def __init__(self) -> None:
        self._alone = asyncio.Lock()
        self._tried: tuple[list[Profile], Router] | None = None  # so the next sentence costs no learning

    async def _router_for(self, services: Services, roster: Roster) -> Router:
        profiles = list(roster.agents.values())
        if profiles == list(services.router.roster.agents.values()):
            return services.router
        if not (self._tried and self._tried[0] == profiles):
            self._tried = profiles, await _learn(services, roster)
        return self._tried[1]

    async def _store(self, services: Services, agent: str, content: bytes | None) -> None:
        services.router.become(await _learn(services, _roster_after(services, agent, content)))
        set_up.cache_clear()
        self._tried = None
        log.info("The console %s the profile %s", "saved" if content else "removed", agent)

    async def try_out(self, request: web.Request) -> web.Response:
        services, lang, trial = request.app[BOT].services, lang_of(request), await body(request, _Trial)
        async with self._alone:
            try:
                roster = services.router.roster.plus([_read(request, trial)])
            except Faults as faults:
                return _refusal(faults.by_field)
            drafted = await self._router_for(services, roster)
        now, asked = set_up(services, None).router, Query(trial.text, lang=lang)
        return answer(
            {
                "saved": decisions.why(now.decide(asked), now.roster, lang),
                "draft": decisions.why(drafted.for_chat(now.rules).decide(asked), roster, lang),
            }
        )

    async def save(self, request: web.Request) -> web.Response:
        draft = await body(request, _Draft)
        async with self._alone:
            try:
                profile = _read(request, draft)
            except Faults as faults:
                return _refusal(faults.by_field)
            content = as_yaml(profile.model_dump(mode="json", exclude_defaults=True)).encode()
            await self._store(request.app[BOT].services, profile.id, content)
        return answer({"id": profile.id})

    async def remove(self, request: web.Request) -> web.Response:
        services, agent = request.app[BOT].services, request.match_info["agent"]
        async with self._alone:
            if agent not in _own_files(services):
                raise NotFound("这位成员没有可撤销的改动。", "That agent has no file of yours to remove.")
            await self._store(services, agent, None)
        return answer({})


async def listing(request: web.Request) -> web.Response:
    services, lang = request.app[BOT].services, lang_of(request)
    own, shipped = _own_files(services), load_roster(services.settings.panel_folder).agents
    return answer(
        [
            {"id": p.id, "name": p.title(lang), "kind": p.kind, "summary": p.summary(lang)}
            | {"origin": "built_in" if p.id not in own else "edited" if p.id in shipped else "added"}
            for p in services.router.roster.agents.values()
        ]
    )


async def one(request: web.Request) -> web.Response:
    return answer(form_of(_profile(request.app[BOT].services, request.match_info["agent"])))


def install(app: web.Application) -> None:
    workshop = _Workshop()
    app.add_routes(
        [
            web.get("/api/agents", listing),
            web.post("/api/agents", workshop.save),
            web.post("/api/trials", workshop.try_out),
            web.get("/api/agents/{agent}", one),
            web.delete("/api/agents/{agent}", workshop.remove),
        ]
    )
