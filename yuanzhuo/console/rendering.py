"""A reply as a tree of a few known elements. The page builds it node by node, and never parses markup."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from yuanzhuo.bot.common import markup
from yuanzhuo.console.json_requests import Json

Node = str | Json

_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["image", "reference", "autolink"])
_TAGS = {tag: tag for tag in ("p", "ul", "ol", "li", "blockquote", "strong", "em", "hr")}
_TAGS |= {f"h{level}": "h3" for level in range(1, 7)}
# CommonMark would not end the bold of **结论：**可以, so a character of no width goes inside each pair.
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*\n]+)(?<=\S)\*\*")
_NO_WIDTH = "\u200b"


def _element(tag: str, children: list[Node], **more: object) -> Json:
    return {"tag": tag, "children": children, **more}


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    children = [each for child in node.children for each in _nodes(child)]
    if node.is_root or node.hidden or node.type == "inline":
        return children
    if node.type in ("softbreak", "hardbreak"):
        return [_element("br", [])]
    if node.type == "link":
        address = str(node.attrs["href"])
        return [_element("a", children, href=address)] if re.match("(?i)https?://", address) else children
    if tag := _TAGS.get(node.tag):
        return [_element(tag, children, **node.attrs if tag == "ol" else {})]
    text = node.content.replace(_NO_WIDTH, "")
    return [
        text if node.type == "text" else _element("code" if node.type == "code_inline" else "pre", [text])
    ]


def _markdown(text: str, *, inline: bool = False) -> list[Node]:
    text = _BOLD.sub(f"**{_NO_WIDTH}\\1{_NO_WIDTH}**", markup.harmless(text, markup.backslash))
    return _nodes(SyntaxTreeNode((_PARSER.parseInline if inline else _PARSER.parse)(text)))


def tree(text: str, *, markdown: bool) -> list[Node]:
    found: list[Node] = []
    for block in markup.blocks(text, markdown=markdown):
        if isinstance(block, markup.Code):
            found.append(_element("pre", [block.text]))
        elif isinstance(block, markup.Table):
            rows = [
                [_markdown(cell, inline=True) if markdown else [cell] for cell in row] for row in block.rows
            ]
            found.append({"tag": "table", "rows": rows})
        else:
            found += _markdown(block.text) if markdown else [_element("plain", [block.text])]
    return found
