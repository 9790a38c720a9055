"""The funds page: the shared figures, or those that one chat sees, each with the page that it came from."""

from collections import defaultdict

from aiohttp import web

from yuanzhuo.console.json_requests import Form, Id, Json, NotFound, Words, answer, lang_of, query, shaped
from yuanzhuo.console.running_bot import BOT
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES, USUAL, shown
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES
from yuanzhuo.domain_agents.reits.funds.points import Point, series
from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings
from yuanzhuo.domain_agents.reits.funds.views.table import Cell, heading, point_cell
from yuanzhuo.handlers.features.reits.funds.store import FundStore

routes = web.RouteTableDef()


class _Scope(Form):
    chat: Id | None = None
    type: Words = ""


def _figure(cell: Cell, point: Point | None = None) -> Json:
    figure = {"text": cell.text, "value": None if cell.value is None else float(cell.value)}
    if point is None:
        return figure
    sources = [source._asdict() for source in dict.fromkeys(point.sources)]
    printed = shown(MEASURES[point.measure], point.value)  # for finding it on its page
    return figure | {"when": point.when, "partial": point.partial, "sources": sources, "printed": printed}


async def _others(store: FundStore, kind: str | None, compared: set[str]) -> list[Json]:
    """The table needs a price. A fund that has only reports or dividends must still be within reach."""
    directory = await store.directory()
    left = [directory[code] for code in await store.codes() if code not in compared]
    return [{"code": fund.code, "name": str(fund)} for fund in left if not kind or fund.type == kind]


@routes.get("/api/funds")
async def comparables(request: web.Request) -> web.Response:
    lang, scope = lang_of(request), query(request, _Scope)
    store = FundStore(request.app[BOT].services.database, scope.chat)
    question = shaped(Question, {"view": "comparables", "type": scope.type})
    types = [{"id": key, "name": each.name.of(lang)} for key, each in ASSET_TYPES.items()]
    try:
        table = await store.answer(question, lang)
    except UserError as error:  # nothing is held
        others = await _others(store, question.type, set())
        return answer({"types": types, "rows": [], "others": others, "notes": [error.text(lang)]})
    points = {(point.code, heading(MEASURES[point.measure], lang)): point for point in table.points}
    rows = []
    for row in table.rows:
        code = row[0].text.partition(" ")[0]
        cells = [
            _figure(cell, points.get((code, title))) for title, cell in zip(table.columns, row, strict=True)
        ]
        rows.append({"code": code, "cells": cells})
    others = await _others(store, question.type, {str(row["code"]) for row in rows})
    about = {"types": types, "columns": table.columns, "notes": table.notes, "others": others}
    return answer(about | {"rows": rows, "footer": [cell.text for cell in table.footer]})


def _month_ends(holdings: Holdings, code: str) -> list[Point]:
    last = {close.day.replace(day=1): close for close in holdings.closes(code)}
    return [Point(code, "price", str(day), value, (source,)) for day, value, source in last.values()]


def _trends(holdings: Holdings, code: str, lang: Lang) -> list[Json]:
    runs = defaultdict[tuple[str, str, str], list[Point]](list)
    reported = (point for key in (*USUAL, "dividend") for point in series(holdings, code, key))
    for point in (*_month_ends(holdings, code), *reported):
        runs[point.measure, point.asset, point.unit].append(point)
    return [
        {
            "title": heading(MEASURES[key], lang),
            "asset": asset,
            "points": [_figure(point_cell(point, lang), point) | {"end": point.end} for point in run],
        }
        for (key, asset, _), run in runs.items()
    ]


@routes.get("/api/funds/{code:[0-9]{6}}")
async def fund(request: web.Request) -> web.Response:
    code, chat = request.match_info["code"], query(request, _Scope).chat
    holdings = await FundStore(request.app[BOT].services.database, chat).holdings([code])
    if code not in holdings.codes:
        raise NotFound("没有这只基金的数据。", "Nothing is held of that fund.")
    return answer(
        {"name": str(holdings.directory[code]), "trends": _trends(holdings, code, lang_of(request))}
    )
