"""What the chat is told of a file that it has sent."""

from yuanzhuo.core.language import shorten
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Added, Document

HEADINGS_SHOWN = 12
_RECOGNISED_SHOWN = 600


def receipt(turn: Turn, added: Added) -> str:
    entry = added.entry
    size = turn.t(f"{entry.passages:,} 段", f"{entry.passages:,} passage(s)")
    if entry.pages:
        size = turn.t(f"{entry.pages} 页，{size}", f"{entry.pages} page(s), {size}")
    if added.replaced:
        text = turn.t(
            f"{entry.file} 已重新读取（#{entry.id}，{size}），取代 #{added.replaced}。",
            f"{entry.file} was read anew (#{entry.id}, {size}), and replaces #{added.replaced}.",
        )
    elif added.new:
        text = turn.t(
            f"{entry.file} 已加入资料库（#{entry.id}，{size}），只有本会话能查到。",
            f"{entry.file} is now in the library (#{entry.id}, {size}), for this chat alone.",
        )
    else:
        text = turn.t(
            f"这份文件已在资料库里（#{entry.id} {entry.file}），没有改动。",
            f"This file is already in the library (#{entry.id} {entry.file}). Nothing changed.",
        )
    lines = [text, *(f"⚠ {note.of(turn.lang)}" for note in added.unread)]
    return "\n".join([*lines, added.note.of(turn.lang)] if added.note else lines)


def outline(turn: Turn, document: Document) -> str:
    if document.pages is None and document.passages[0].ocr:  # a picture: members can check the reading
        text = "\n".join(passage.text for passage in document.passages)
        return (
            turn.t("识别出：\n", "It reads:\n")
            + text[:_RECOGNISED_SHOWN]
            + "…" * (len(text) > _RECOGNISED_SHOWN)
        )
    rows = [f"《{document.title}》"]
    if articles := {(passage.annex, passage.article) for passage in document.passages if passage.article}:
        rows[0] += turn.t(f"，共 {len(articles)} 条", f", {len(articles)} article(s)")
    levels = sorted({heading.level for heading in document.outline})
    if not levels:
        return "\n".join([*rows, turn.t("开头：", "It begins: ") + shorten(document.passages[0].text, 160)])
    # As deep as still fits, and deeper than a lone top heading.
    headings = [heading for heading in document.outline if heading.level == levels[0]]
    for level in levels[1:]:
        deeper = [heading for heading in document.outline if heading.level <= level]
        if len(deeper) > HEADINGS_SHOWN and len(headings) > 1:
            break
        headings = deeper
    for level, text, page in headings[:HEADINGS_SHOWN]:
        place = turn.t(f"（第 {page} 页）", f" (p. {page})") if page else ""
        rows.append(f"{'  ' * levels.index(level)}• {shorten(text, 50)}{place}")
    if (more := len(headings) - HEADINGS_SHOWN) > 0:
        rows.append(turn.t(f"…另有 {more} 节", f"…and {more} more"))
    return "\n".join(rows)
