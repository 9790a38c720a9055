"""`POST /api/chat`: the terminal's JSON, and the terminal's chats, over HTTP."""

import json
import secrets
from collections.abc import Sequence

from aiohttp import web

from yuanzhuo.bot.terminal.platform import LOCAL, Terminal, read_request
from yuanzhuo.console import downloads
from yuanzhuo.console.json_requests import answer
from yuanzhuo.console.running_bot import BOT
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment, Incoming
from yuanzhuo.handlers.pipeline.admit import Outcome

routes = web.RouteTableDef()
routes.get(downloads.ADDRESS)(downloads.download)


class _Remote(Terminal):
    """For one request. Its caller cannot open our disk, so a file is given as an address."""

    chat = ""
    files: tuple[tuple[str, bytes], ...] = ()

    def save(self, files: Sequence[Attachment]) -> list[str]:
        named = {secrets.token_hex(16): file for file in files}
        self.files += tuple((name, file.data) for name, file in named.items())
        return [downloads.address_of(self.chat, name, 0, file.name) for name, file in named.items()]

    async def progress(self, incoming: Incoming, text: str) -> None:
        """Nobody watches."""


@routes.post("/api/chat")
async def exchange(request: web.Request) -> web.Response:
    bot = request.app[BOT]
    remote = _Remote(bot.runtime.panel)
    try:
        try:
            asked = read_request(json.loads(await request.read()))
        except (ValueError, RecursionError) as error:
            raise UserError(f"The request is not JSON: {error}") from None
        if asked.file is not None:
            raise UserError("file is refused here, since it names a path: upload it in the web chat.")
        remote.chat = LOCAL + asked.chat
        async with bot.turn_in(remote.chat):
            result = remote.as_json(await remote.exchange(asked))
            for name, data in remote.files:
                await bot.channel.transcript.keep_file(remote.chat, asked.user, name, data)
    except UserError as error:
        return answer(remote.as_json(Outcome()) | {"error": str(error)}, 400)
    return answer(result)
