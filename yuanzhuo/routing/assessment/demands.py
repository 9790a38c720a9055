"""What a task demands of whoever takes it, read from its words and its file.

The patterns are narrow on purpose: a demand that is missed costs little, and one that is imagined turns
an ordinary question away.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from yuanzhuo.core.language import Text
from yuanzhuo.core.sentences import statements
from yuanzhuo.routing.keywords.cues import has_cue
from yuanzhuo.routing.keywords.terms import plain

KINDS = {
    "document": Text("文档", "documents"),
    "table": Text("表格", "tables"),
    "slides": Text("演示文稿", "slides"),
    "code": Text("代码", "code"),
    "config": Text("配置文件", "configuration files"),
    "image": Text("图片", "images"),
    "audio": Text("音频", "audio"),
    "video": Text("视频", "video"),
    "archive": Text("压缩包", "archives"),
    "chart": Text("图表", "charts"),
    "story": Text("故事", "fiction"),
}
_SUFFIXES = {
    "document": ".pdf .doc .docx .md .markdown .txt .rtf .wps",
    "table": ".xlsx .xls .xlsm .csv .tsv",
    "slides": ".ppt .pptx",
    "code": ".py .js .ts .java .c .cpp .go .rs .sh .sql",
    "config": ".json .yml .yaml .toml",
    "image": ".png .jpg .jpeg .gif .webp .heic .bmp .tif .tiff .dwg",
    "audio": ".mp3 .wav .m4a .ogg .oga .amr .flac",
    "video": ".mp4 .mov .avi .mkv .webm",
    "archive": ".zip .rar .7z .tar .gz",
}
_NOT_TEXT = ("image", "audio", "video", "archive")
_KIND_OF_SUFFIX = {suffix: kind for kind, listed in _SUFFIXES.items() for suffix in listed.split()}

_GAP = r"[^,.;?!。]{0,12}?"
_READ = rf"(?:看|听|识别|转写|分析|整理){_GAP}这[段张个份条]"
_READ_EN = r"\b(?:look at|listen to|watch|transcribe|analy[sz]e|read) (?:this|these|the attached) "
_MAKE = rf"(?:(?:做|出|制作|生成|设计|录|剪|拍)一?[个张份段条版套]|生成|制作){_GAP}"
_MAKE_EN = r"\b(?:make|create|generate|design|draw|produce|record|build) (?:me |us )?an? (?:\w+ ){0,2}"
_INPUTS = {
    "image": rf"{_READ}(?:图片|照片|截图)|{_READ_EN}(?:image|photo|picture|screenshot)",
    "audio": rf"{_READ}(?:录音|语音|音频)|{_READ_EN}(?:recording|audio|voice)",
    "video": rf"{_READ}(?:视频|录像)|{_READ_EN}video",
}
_OUTPUTS = {
    "code": rf"(?:写|生成){_GAP}(?:python|javascript|vba|sql|爬虫|[段个点些写]代码)|写代码"
    r"|用 ?(?:python|java|javascript|vba|sql) ?(?:写|实现|编|做)"
    r"|\b(?:write|generate) (?:me |us )?(?:an? |some |the )?(?:python|javascript|vba|sql|code|scraper)\b",
    "image": rf"(?:{_MAKE}|画{_GAP})(?:海报|插画|logo|效果图|图片)|{_MAKE_EN}(?:poster|logo|image|picture)\b",
    "audio": rf"{_MAKE}(?:音频|语音|配音|播客)(?!稿|的|脚本)|{_MAKE_EN}(?:podcast|voice-?over)\b(?! script)",
    "video": rf"{_MAKE}(?:视频|动画|宣传片)(?!稿|的|脚本|会|访谈|路演)|{_MAKE_EN}video\b(?! script| call)",
    "slides": rf"{_MAKE}(?:ppt|幻灯片|演示文稿)(?![的 ]?[大提]纲)|{_MAKE_EN}(?:slide deck|powerpoint)\b",
    "chart": rf"(?:(?<![规计策刻])画一?[个张下出幅]|绘制){_GAP}图|{_MAKE_EN}(?:chart|graph|diagram)\b",
    "story": rf"[写编]一?[个篇部]{_GAP}(?:小说|童话)|\bwrite (?:me |us )?a (?:novel|fairy tale)\b",
}
_INPUT_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _INPUTS.items()}
_OUTPUT_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _OUTPUTS.items()}

_ORDER = re.compile(r"\W*(?:\d{1,2}\W{1,2})?(?:再|然后|另外|最后|also |then )?(?:帮我|麻烦|please )")
_NEGATED = re.compile(
    r"(?:(?<![能可要会])不|(?<!有)没|别|勿|禁止|严禁|无需|无法)[用要得能必需会有许是再]{0,2}$"
    r"|\b(?:not|no|never|don't|cannot|without) (?:\w+ )?$"
)
_OF_US = re.compile(
    r"你|您|[帮给替]我|请(?![问教])|麻烦|\b(?:you|me|please)\b|(?:^|[,.;?!。])(?:能不能|能否|可不可以|可以|能)$"
)
_POINTS = re.compile(
    r"这[张段]|[图片频音件包][里中上]|如图|附件|里面|\battach|\b(?:this|the) (?:file|photo|image)"
)
_IN_PLAIN_WORDS = re.compile(r"翻译成(?=大?白话|人话|通俗)|translate this(?= into plain)")
_LEAD_CHARACTERS = 14
_READ_CHARACTERS = 6000  # as much of a question as an agent reads


@dataclass(frozen=True, slots=True)
class Demands:
    text: str  # plain
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    parts: int = 1
    suffix: str = ""
    # The words are what the agent works on, as a command's arguments are, and not what it is asked to do.
    material: bool = False
    stands_alone: bool = False  # a question that can be answered without the file sent with it


def read_demands(text: str, file_name: str | None = None, *, material: bool = False) -> Demands:
    text = text[:_READ_CHARACTERS]
    said = _IN_PLAIN_WORDS.sub("", plain(text))
    suffix = PurePosixPath(plain(file_name)).suffix if file_name else ""
    attached = (_KIND_OF_SUFFIX[suffix],) if suffix in _KIND_OF_SUFFIX else ()
    if material:
        # A command reads any file of text for itself, and says what is wrong with it.
        return Demands(said, tuple(k for k in attached if k in _NOT_TEXT), suffix=suffix, material=True)
    named = _wanted(_INPUT_PATTERNS, said)
    inputs = tuple(dict.fromkeys((*attached, *named)))
    outputs = tuple(_wanted(_OUTPUT_PATTERNS, said))
    alone = bool(attached) and not named and has_cue("question", said) and not _POINTS.search(said)
    return Demands(said, inputs, outputs, count_requests(text), suffix, stands_alone=alone)


def _wanted(patterns: dict[str, re.Pattern[str]], said: str) -> list[str]:
    return [
        kind
        for kind, pattern in patterns.items()
        if any(not _NEGATED.search(_lead(said, match.start())) for match in pattern.finditer(said))
    ]


def _lead(said: str, start: int) -> str:
    return said[max(start - _LEAD_CHARACTERS, 0) : start]


def count_requests(text: str) -> int:
    """Distinct questions and orders. The 是否 and 如何 of a pasted contract are neither."""
    sentences = {plain(sentence) for sentence in statements(text)}
    return max(1, sum(len(s) > 3 and (s.endswith(("?", "吗")) or bool(_ORDER.match(s))) for s in sentences))


def _leads(said: str, phrase: str) -> Iterable[str]:
    """What stands before each place where `phrase` is said, and not denied."""
    wanted = plain(phrase)
    if wanted.replace(" ", "") not in said.replace(" ", ""):
        return ()
    pattern = " ?".join(map(re.escape, wanted.replace(" ", "")))
    if wanted.isascii():
        pattern = rf"(?<![a-z]){pattern}s?(?![a-z])"
    leads = (_lead(said, match.start()) for match in re.finditer(pattern, said))
    return (lead for lead in leads if not _NEGATED.search(lead))


def mentions(demands: Demands, phrase: str) -> bool:
    return any(True for _ in _leads(demands.text, phrase))


def asks_for(demands: Demands, phrase: str) -> bool:
    """请保证收益 asks the agent to do it; 合同里能约定保证收益吗 only asks about it."""
    leads = list(_leads(demands.text, phrase))
    if not leads:
        return False
    wanted = plain(phrase)
    if _OF_US.search(wanted) or has_cue("question", wanted) or not has_cue("question", demands.text):
        return True
    return any(_OF_US.search(re.split(r"[,;。]", lead)[-1]) for lead in leads)
