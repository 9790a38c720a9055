"""What an event leaves out: names, admins, members, scopes, and the message that another one quotes."""

import contextlib
import logging
import time
from collections import OrderedDict
from dataclasses import replace
from typing import Generic, TypeVar

from yuanzhuo.bot.channel import ChannelError, Json
from yuanzhuo.bot.common.network import patiently
from yuanzhuo.bot.feishu import content, events
from yuanzhuo.bot.feishu.api import PREFIX, Api, bare, path
from yuanzhuo.core.messages import Incoming, Member, Quote

log = logging.getLogger(__name__)

V = TypeVar("V")

_PAGES = 100  # of a hundred members
_DAY = 86_400
_PAUSE_SECONDS = 30  # after a lookup has failed, so that no message waits for the same failure
_SCOPES_SECONDS = 600


class Recent(Generic[V]):
    """The last so many values, for a while."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._values: OrderedDict[str, tuple[V, float]] = OrderedDict()

    def get(self, key: str) -> V | None:
        found = self._values.get(key)
        return found[0] if found and time.monotonic() < found[1] else None

    def put(self, key: str, value: V) -> None:
        self._values[key] = value, time.monotonic() + self._seconds
        self._values.move_to_end(key)
        if len(self._values) > self._most:
            self._values.popitem(last=False)

    def drop(self, key: str) -> None:
        self._values.pop(key, None)


class Directory:
    """It remembers what it has seen, because a free plan counts every call."""

    def __init__(self, api: Api) -> None:
        self.me = ""  # the bot's open_id, once connected
        self.private: Recent[bool] = Recent(10_000, 365 * _DAY)
        self._api = api
        self._names: Recent[str] = Recent(20_000, _DAY)
        self._listed: Recent[bool] = Recent(20_000, _DAY)  # chat and member, once looked for
        self._failed: Recent[bool] = Recent(1000, _PAUSE_SECONDS)
        self._messages: Recent[tuple[str, Quote]] = Recent(1000, _DAY)
        self._anchors: Recent[str] = Recent(1000, 365 * _DAY)
        self._scopes: Recent[frozenset[str]] = Recent(1, _SCOPES_SECONDS)

    async def complete(self, incoming: Incoming) -> Incoming:
        chat, thread = incoming.key
        if incoming.press is not None:
            incoming = replace(incoming, private=await self._is_private(chat))
        sender = await self._member(chat, incoming.sender.id)
        quote = incoming.quote and await self._quoted(chat, incoming.quote)
        # Every message of a thread replies to its first, without its writer meaning to.
        if thread and quote and not (quote.from_panel or incoming.mention or incoming.command):
            quote = quote if quote.sender is None else None
        if incoming.press is None:
            said = Quote(incoming.message_id, incoming.text, sender, file=incoming.file)
            if said.text or said.file:
                self._messages.put(incoming.message_id, (chat, said))
            if thread:
                self._anchors.put(thread, incoming.message_id)
        return replace(incoming, sender=sender, quote=quote)

    def note_own(self, chat: str, message_id: str, text: str) -> None:
        if text:
            self._messages.put(message_id, (chat, Quote(message_id, text, self._bot(), from_panel=True)))

    def forget(self, message_id: str) -> None:
        self._messages.drop(message_id)

    async def administers(self, chat: str, member: str) -> bool:
        """Asked afresh each time, so that a demotion counts at once. Raises ChannelError."""
        found = await patiently(lambda: self._api.call("GET", path("chats", chat)))
        admins = [found.get("owner_id"), *(found.get("user_manager_id_list") or ())]
        return bare(member) in admins or found.get("chat_mode") == "p2p"

    async def lists(self, chat: str, wanted: str) -> bool:
        """Asked afresh, and only as far as that member. It learns names on the way. Raises ChannelError."""
        found, query = False, dict[str, str | int](page_size=100)
        for _ in range(_PAGES):
            page = await self._api.call("GET", path("chats", chat, "members"), None, **query)
            for item in page.get("items") or ():
                member = PREFIX + str(item.get("member_id"))
                found |= member == wanted
                self._names.put(member, str(item.get("name") or "").replace("\0", " "))
            if found or not (page.get("has_more") and page.get("page_token")):
                break
            query["page_token"] = page["page_token"]
        return found

    async def scopes(self) -> frozenset[str]:
        """Those that are granted. Empty if Feishu would not say."""
        if (known := self._scopes.get("")) is None:
            listed = (await self._optional("/application/v6/scopes")).get("scopes") or ()
            known = frozenset(each.get("scope_name") for each in listed if each.get("grant_status") == 1)
            self._scopes.put("", known)
        return known

    async def anchor(self, thread: str) -> str:
        """A message to reply to, since nothing else posts in a thread. Empty if none is known."""
        if known := self._anchors.get(thread):
            return known
        page = await self._optional(
            path("messages"), container_id_type="thread", container_id=thread, page_size=1
        )
        return next((str(item.get("message_id", "")) for item in page.get("items") or ()), "")

    def _bot(self) -> Member:
        return Member(PREFIX + self.me)

    async def _is_private(self, chat: str) -> bool:
        known = self.private.get(chat) is not None
        if not known and (mode := (await self._optional(path("chats", chat))).get("chat_mode")):
            self.private.put(chat, mode == "p2p")
        return bool(self.private.get(chat))

    async def _member(self, chat: str, member: str) -> Member:
        asked = self._listed.get(f"{chat} {member}") or self._failed.get(chat) or self.private.get(chat)
        if self._names.get(member) is None and not asked:
            try:
                await self.lists(chat, member)
                self._listed.put(f"{chat} {member}", True)
            except ChannelError as error:
                log.debug("The names in chat %s are not known: %s", chat, error)
                self._failed.put(chat, True)
        return Member(member, self._names.get(member) or "")

    async def _quoted(self, chat: str, quote: Quote) -> Quote:
        if (known := self._messages.get(quote.message_id)) and known[0] == chat:
            return known[1]
        route = path("messages", quote.message_id)
        items = (await self._optional(route, card_msg_content_type="user_card_content")).get("items")
        if items:
            with contextlib.suppress(*events.MALFORMED):
                return await self._read_quote(chat, quote, items)
        return quote

    async def _read_quote(self, chat: str, quote: Quote, items: list[Json]) -> Quote:
        """A forwarded record comes with the messages inside it."""
        first, *inner = items
        if first.get("deleted") or first.get("chat_id", bare(chat)) != bare(chat):
            return quote
        text, files = self._content(first)
        text = text or "\n".join(filter(None, (self._content(item).text for item in inner)))
        author = (first.get("sender") or {}).get("id", "")
        ours = author in (self._api.app_id, self.me)
        sender = self._bot() if ours else await self._member(chat, PREFIX + author) if author else None
        return Quote(quote.message_id, text, sender, ours, files[0] if files else None)

    def _content(self, item: Json) -> content.Content:
        names = events.mentioned(item, self.me)
        return content.read(item["message_id"], item["msg_type"], item["body"]["content"], names)

    async def _optional(self, route: str, **query: str | int) -> Json:
        try:
            return await patiently(lambda: self._api.call("GET", route, None, **query), attempts=2)
        except ChannelError as error:
            log.debug("Feishu did not answer a lookup: %s", error)
            return {}
