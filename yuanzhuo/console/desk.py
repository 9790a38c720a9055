"""What every route works with, and how it reads a request."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar
from weakref import WeakValueDictionary

import orjson
from aiohttp import web
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from yuanzhuo.bot.runtime.runtime import Runtime
from yuanzhuo.bot.web.channel import Web
from yuanzhuo.config.roster import first_problem
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.llm.cleaning import storable

# Given whether to be thorough, it yields `doctor`'s findings: verdict, subject and detail.
Doctor = Callable[[bool], AsyncGenerator[tuple[str, str, str]]]
Json = dict[str, Any]
Words = Annotated[str, Field(max_length=1000), AfterValidator(storable)]
Id = Annotated[Words, Field(min_length=1)]
Number = Annotated[int, Field(ge=0, lt=2**62)]


@dataclass
class Desk:
    runtime: Runtime
    channel: Web
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @property
    def services(self) -> Services:
        return self.runtime.panel.services

    def turn_in(self, chat: str) -> asyncio.Lock:
        """The queue of a chat that no channel of this process serves."""
        return self._locks.setdefault(chat, asyncio.Lock())


DESK = web.AppKey("desk", Desk)


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NotFound(UserError):
    pass


Shape = TypeVar("Shape", bound=BaseModel)


def shaped(shape: type[Shape], fields: object) -> Shape:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise UserError(first_problem(error)) from None


def query(request: web.Request, shape: type[Shape]) -> Shape:
    return shaped(shape, dict(request.query))


async def body(request: web.Request, shape: type[Shape]) -> Shape:
    try:
        return shaped(shape, orjson.loads(await request.read()))
    except orjson.JSONDecodeError:
        raise UserError("请求不是 JSON。", "The request is not JSON.") from None


def lang_of(request: web.Request) -> Lang:
    return Lang.EN if request.headers.get("Accept-Language", "").startswith("en") else Lang.ZH


def answer(data: object, status: int = 200) -> web.Response:
    return web.Response(body=orjson.dumps(data), status=status, content_type="application/json")
