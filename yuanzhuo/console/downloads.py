"""A reply's files, which are fetched by id."""

from urllib.parse import quote, urlencode

from aiohttp import web

from yuanzhuo.console.json_requests import Form, Id, NotFound, Number, query
from yuanzhuo.console.running_bot import BOT

ADDRESS = "/api/files"
_PNG = b"\x89PNG\r\n\x1a\n"


class _Wanted(Form):
    chat: Id
    id: Id
    number: Number
    name: Id  # only what the browser calls its copy


def address_of(chat: str, post: str, number: int, name: str) -> str:
    return f"{ADDRESS}?{urlencode({'chat': chat, 'id': post, 'number': number, 'name': name})}"


async def download(request: web.Request) -> web.Response:
    wanted = query(request, _Wanted)
    data = await request.app[BOT].channel.transcript.file(wanted.chat, wanted.id, wanted.number)
    if data is None:
        raise NotFound("这份文件已不在了。", "That file is gone.")
    return web.Response(
        body=data,
        content_type="image/png" if data.startswith(_PNG) else "application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(wanted.name, safe='')}"},
    )
