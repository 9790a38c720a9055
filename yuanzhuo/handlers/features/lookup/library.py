"""The tools `search` and `read`."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.core.numerals import NUMERAL, to_int
from yuanzhuo.handlers.experts.references import abbreviates
from yuanzhuo.handlers.experts.retrieval import DRAFT_CHARACTERS, whole_articles
from yuanzhuo.handlers.turn.tool import Tool, ToolContext, ToolResult
from yuanzhuo.library.documents import Entry, Hit

_LISTED = 40
_DOCUMENT = "its title, which may be shortened, its file name, or its #number"


class Search(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: str = Field(min_length=1, description="a few words, as the text itself would put them")
    document: str = Field("", description=f"to search one document only: {_DOCUMENT}")
    limit: int = Field(5, ge=1, le=10)


class Read(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    document: str = Field(min_length=1, description=_DOCUMENT)
    article: str = Field("", description="such as 第十二条 or 12")
    section: str = Field("", description="words of a heading, or an annex")
    page: int | None = None


def _entry(entries: Sequence[Entry], name: str) -> Entry:
    name = name.strip("《》 ")[:200]
    fitting = [
        each for each in entries if name.lstrip("#") == str(each.id) or name in (each.file, each.title)
    ]
    fitting = fitting or [
        each for each in entries if abbreviates(name, each.title) or abbreviates(name, each.file)
    ]
    if len(fitting) == 1:
        return fitting[0]
    listed = "\n".join(
        f"#{each.id} {shorten(each.title, 80)}" for each in (fitting or entries[::-1])[:_LISTED]
    )
    raise UserError(
        f"“{name}”不能唯一对应到一份文件。请用编号：\n{listed}",
        f'"{name}" is not exactly one document. Give one of these numbers:\n{listed}',
    )


def _as_data(hits: Sequence[Hit]) -> dict[str, list[dict[str, str]]]:
    return {"passages": [{"citation": hit.citation(), "text": hit.text} for hit in hits]}


async def _search(context: ToolContext, given: Search) -> ToolResult:
    document = _entry(await context.library.documents(), given.document).id if given.document else None
    hits = await context.library.search(given.query, given.limit, document)
    return ToolResult(data=_as_data(hits), passages=tuple(hits))


def _count(text: str | None) -> int | None:
    found = re.search(rf"\d{{1,4}}|{NUMERAL}{{1,8}}", normalise(text or ""))
    return to_int(found[0]) if found else None


def _squeezed(text: str) -> str:
    return "".join(normalise(text).split())


def _is_meant(hit: Hit, given: Read) -> bool:
    under = _squeezed(" ".join((hit.annex or "", *hit.headings)))
    return (
        (not given.article or (hit.article is not None and _count(hit.article) == _count(given.article)))
        and _squeezed(given.section) in under
        and given.page in (None, hit.page)
    )


async def _read(context: ToolContext, given: Read) -> ToolResult:
    entry = _entry(await context.library.documents(), given.document)
    document = await context.library.read(entry.id)
    like = Hit(entry.file, entry.title, None, None, "", document=entry.id, shipped=entry.shipped)
    meant = [hit for hit in whole_articles(document, like) if _is_meant(hit, given)]
    too_long = sum(len(hit.text) for hit in meant) > DRAFT_CHARACTERS
    if not meant or (too_long and not (given.article or given.section or given.page)):
        outline = "\n".join(shorten(heading.text, 40) for heading in document.outline[: _LISTED * 2])
        raise UserError(
            f"请指明《{entry.title}》中存在的条、章节或页。目录：\n{outline}",
            f"Name an article, section or page that {entry.title} has. Its headings:\n{outline}",
        )
    kept: list[Hit] = []
    room = DRAFT_CHARACTERS
    for hit in meant:
        room -= len(hit.text)
        if room < 0 and kept:
            break
        kept.append(hit)
    text = (
        f"Too long to read at once. Not read: from {meant[len(kept)].citation()}."
        if len(kept) < len(meant)
        else ""
    )
    return ToolResult(text, _as_data(kept), passages=tuple(kept))


SEARCH = Tool(
    "search",
    "Search the library of rules and uploaded files, and get the best passages with their citations.",
    Search,
    _search,
    unchecked=frozenset(Search.model_fields),
)
READ = Tool(
    "read",
    "Read a whole article, section or page of a document in the library, or all of a short document.",
    Read,
    _read,
    unchecked=frozenset(Read.model_fields),
)
