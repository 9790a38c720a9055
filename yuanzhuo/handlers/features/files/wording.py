"""What a member's words say about a file."""

import re

from yuanzhuo.core.numerals import NUMERAL, to_int
from yuanzhuo.routing.keywords.cues import asks, has_cue
from yuanzhuo.routing.keywords.terms import plain

_KINDS = (
    "文件|文档|报告|[年季月中]报|公告|合同|协议|材料|资料|说明书|意见书|纪要|笔记|表格?|附件|幻灯片"
    "|代码|脚本|配置|pdf|pptx?|word|docx?|excel|xlsx?|csv|json|ya?ml|toml"
)
_THIS_FILE = re.compile(
    r"(?:(?:[这那]一?[份个张篇本段]|(?:刚才?|上面|我)(?:上?传|发)?的|上传的)(?:(?!项目|资产|的)\w){0,4}?"
    rf"|这|(?<![应不因])[该此])(?:{_KINDS})(?![明示现达决])"
    r"|(?:文件|文档|表格?|附件|pdf|pptx?)[里中]|文中"
    r"|\b(?:(?:this|that|attached|uploaded) (?:\w+ )?"
    r"(?:report|contract|lease|table|code|script|config|notes?)"
    r"|(?:this|that|the|my|attached|uploaded) (?:file|document|doc|pdf|deck|slides|spreadsheet|attachment))\b"
)
_THIS_PICTURE = re.compile(
    r"[这那该上]一?[张个]?图|图[片里中上]|截图|照片|\b(?:picture|photo|image|screenshot)\b"
)
_SUMMARY = re.compile(
    r"总结|概括|摘要|归纳|梳理|概述|要点|重点|大意|主要内容|[讲说写][了的]是?些?(?:什么|啥)"
    r"|\b(?:summar(?:y|i[sz]e)|overview|tl;?dr|gist|(?:key|main) (?:points|takeaways)|about\W*$)"
)
_TOTALS = re.compile(r"合计|总[计和共额]|一共|求和|多少[行列]|\b(?:total|sum|rows|columns)\b")
_REVIEW = re.compile(
    r"审[查阅核一]|[检核]查|分析|解[释读]|看[看一下]|\b(?:review|explain|check|analy[sz]e)\b"
)
_HANDING_OVER = re.compile(
    r"这是|这份是|附件|附上|供参考|[查签]收|存档|备查|留存|最新版|终稿|初稿|大家|各位"
    r"|\b(?:fyi|here(?: is|'s| are)|this is|attached|latest|for (?:your )?reference)\b"
)
_BIDDING = re.compile(
    r"帮|(?:总结|概括|归纳|梳理|分析|解读|检查)一?下|请(?![大各查签知参])"
    r"|\b(?:please(?! find)|summari[sz]e)\b"
)
_COLLEAGUE = re.compile(
    r"[你您].{0,8}[了过到][吗么没]|谁[来有能写做发看]|你们|大家|各位|发给?我"
    r"|\b(?:(?:have|did) you|anyone|send me)\b"
)
_PAGE = re.compile(rf"第 ?(\d{{1,4}}|{NUMERAL}{{1,5}}) ?[页张]|\b(?:page|slide|p\.) ?(\d{{1,4}})\b")


def points_at_file(text: str) -> bool:
    return bool(_THIS_FILE.search(plain(text)))


def points_at_picture(text: str) -> bool:
    return bool(_THIS_PICTURE.search(plain(text)))


def wants_summary(text: str) -> bool:
    return bool(_SUMMARY.search(plain(text)))


def stands_alone(caption: str) -> bool:
    """Whether the words are worth an answer even though what came with them was not read."""
    about_it = points_at_file(caption) or wants_summary(caption) or points_at_picture(caption)
    return any(map(str.isalnum, caption)) and not about_it


def wants_totals(text: str) -> bool:
    return bool(_TOTALS.search(plain(text)))


def is_request(caption: str, addressed: bool) -> bool:
    """False for no caption, and for one that only hands the file over."""
    said = plain(caption)
    if not any(map(str.isalnum, said)):
        return False
    if _HANDING_OVER.search(said) and not _BIDDING.search(said):
        return has_cue("question", said)
    return addressed or asks(said) or wants_summary(said) or bool(_REVIEW.search(said))


def is_for_a_colleague(text: str) -> bool:
    said = _PAGE.sub("", _THIS_FILE.sub("", plain(text)))  # files and pages are signs of an errand elsewhere
    return bool(_COLLEAGUE.search(said)) or "@" in text or has_cue("errand", said) or has_cue("person", said)


def pages_named(text: str) -> set[int]:
    return {to_int(match[1] or match[2]) for match in _PAGE.finditer(plain(text))}
