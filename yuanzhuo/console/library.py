"""The library page. It shows the shared documents, and with `chat` what that chat sees."""

from dataclasses import asdict

from aiohttp import web

from yuanzhuo.console.json_requests import Form, Id, Number, Words, answer, lang_of, query
from yuanzhuo.console.running_bot import BOT
from yuanzhuo.library import limits

PAGE = 50
_HITS = 10
_ONE = "/api/library/{document:[0-9]{1,9}}"

routes = web.RouteTableDef()


class _Scope(Form):
    chat: Id | None = None
    q: Words = ""
    start: Number = 0
    page: Number | None = None
    at: Words = ""  # some words of the passage to start from


class _Named(Form):
    name: Id  # only ever shown


@routes.get("/api/library")
async def listing(request: web.Request) -> web.Response:
    scope = query(request, _Scope)
    entries = (await request.app[BOT].services.library.documents(scope.chat))[::-1]
    page = entries[scope.start : scope.start + PAGE]
    return answer(
        {"documents": page, "total": len(entries), "page": PAGE, "upload_bytes": limits.MAX_FILE_BYTES}
    )


@routes.get("/api/library/search")
async def search(request: web.Request) -> web.Response:
    scope, lang = query(request, _Scope), lang_of(request)
    hits = await request.app[BOT].services.library.search(scope.q, scope.chat, _HITS)
    return answer([asdict(hit) | {"citation": hit.citation(lang)} for hit in hits])


@routes.post("/api/library")
async def add(request: web.Request) -> web.Response:
    """The body is the file."""
    name, lang = query(request, _Named).name, lang_of(request)
    limits.check_size(name, request.content_length or 1)
    data = await request.clone(client_max_size=limits.MAX_FILE_BYTES + 1).read()
    added = await request.app[BOT].services.library.add(name, data)
    notes = [note.of(lang) for note in (*added.unread, added.note) if note]
    return answer({"document": added.entry, "new": added.new, "notes": notes})


@routes.get(_ONE)
async def read(request: web.Request) -> web.Response:
    """A run of passages from `start` or `at`, or else those that a printed `page` has a part of."""
    scope = query(request, _Scope)
    document = await request.app[BOT].services.library.read(int(request.match_info["document"]), scope.chat)
    passages, start = document.passages, scope.start
    if sought := "".join(scope.at.split()):
        start = next((n for n, each in enumerate(passages) if sought in "".join(each.text.split())), 0)
    end = start + PAGE
    if scope.page:
        # A passage knows only where it starts, so the one before may run on into this page.
        start = max((n for n, each in enumerate(passages) if 0 < (each.page or 0) < scope.page), default=0)
        end = 1 + max((n for n, each in enumerate(passages) if each.page == scope.page), default=start)
    about = {"title": document.title, "pages": document.pages, "total": len(passages), "page": PAGE}
    return answer(about | {"start": start, "passages": passages[start:end]})


@routes.delete(_ONE)
async def remove(request: web.Request) -> web.Response:
    return answer(await request.app[BOT].services.library.remove(f"#{request.match_info['document']}"))
