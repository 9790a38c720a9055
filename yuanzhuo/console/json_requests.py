"""Reading a request into a checked shape, and answering in JSON."""

from typing import Annotated, Any, TypeVar

import orjson
from aiohttp import web
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from yuanzhuo.config.roster import first_problem
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.llm.cleaning import storable

Json = dict[str, Any]
Words = Annotated[str, Field(max_length=1000), AfterValidator(storable)]
Id = Annotated[Words, Field(min_length=1)]
Number = Annotated[int, Field(ge=0, lt=2**62)]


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
