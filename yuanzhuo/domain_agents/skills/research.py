"""A research design, and keeping references that nobody has checked out of it."""

import re

from yuanzhuo.core.language import Lang, Text
from yuanzhuo.core.sentences import CHINESE_ENDS, split

BRIEF = """\
Design a piece of research on the topic, under three headings: the research question (one, narrow and
testable), an outline (five to seven parts), and the method (design, data, limits). End with terms to
search for. Cite only the numbered passages, as [1], [2]. Name no other paper, author, journal, book or
link, propose no title, and write no bibliography: all of those are removed."""

_YEAR = r"(?:19|20)\d\d[a-z]?"
_REFERENCE = re.compile(
    rf"[(（\[]\s*{_YEAR}年?\s*(?:[)）\]]|[,，:：]\s*(?:p|{_YEAR}|\d{{1,3}}\b))"  # Fama (1993)
    r"|[(（\[][^()（）\n]{0,80}?(?:[^\W\d]\.?\s?[,，]\s?|等\s?|(?-i:[A-Z][a-z]+) )"
    rf"{_YEAR}年?\s*[)）\];；]"  # (张三，2020)
    rf"|{_YEAR}\s?年?[^。.\n]{{0,8}}?(?:发表|论文|一文|的研究|提出|专著|\b(?:paper|study|article|book)\b)"
    rf"|(?-i:[A-Z][a-z]+, [A-Z]\.)|[,，]\s?{_YEAR}\s?[,，(（]\s?\d|[.．]\s?{_YEAR}[.．]"  # an entry of a list
    r"|\bet al\b|\[[JMDCR](?:/OL)?\]|\bdoi\b|\b10\.\d{4,9}/|\barxiv\b|\bisbn\b|https?://|\bwww\."
    r"|[*_\"”],? by (?-i:[A-Z])|\bjournal of\b|学报|出版社|（未核实）|\(unverified\)",
    re.IGNORECASE,
)
_BIBLIOGRAPHY = re.compile(
    r"[\W\d一二三四五六七八九十]*(?:(?:主要|推荐|相关|核心)?(?:参考文献|参考资料|参考书目)|推荐(?:阅读|文献)|延伸阅读"
    r"|(?:key |suggested |selected )?(?:references|bibliography)|(?:further|suggested) reading|works cited)"
    r"(?:\W*$|\W*[:：])",
    re.IGNORECASE,
)
_HEADING = re.compile(r"\s*(?:#{1,6} |\*\*[^*]+\*\*[:：]?\s*$|[一二三四五六七八九十]+、)")
_TITLE = re.compile(r"《([^《》]+)》")
_ENTRY = re.compile(r"\s*(?:[-*•]\s*)?\[\d+\]")

_TEMPLATE = Text(
    """研究问题：在“{topic}”中，哪个因素对哪个结果有多大影响？请各选一个可测量的指标，并限定样本和期间。

提纲
1. 问题与意义
2. 制度背景与已有研究
3. 理论分析与假设
4. 数据与研究设计
5. 结果与稳健性检验
6. 结论、建议与局限

方法：{method}""",
    """Research question: in "{topic}", how much does which factor affect which outcome? Choose one \
measurable indicator for each, and fix the sample and the period.

Outline
1. The question and why it matters
2. Background and earlier research
3. Theory and hypotheses
4. Data and design
5. Results and robustness
6. Conclusions and limits

Method: {method}""",
)
_METHODS = (
    (
        re.compile(r"政策|新规|改革|公告|事件|冲击|policy|reform|announce|event", re.I),
        Text(
            "事件研究或双重差分。确定事件日和对照组，先检验事前趋势。",
            "an event study or difference in differences. Fix the date and the controls; test prior trends.",
        ),
    ),
    (
        re.compile(r"比较|对比|差异|中美|境内外|compar|versus|\bvs\b", re.I),
        Text(
            "比较研究。先定比较的维度，再选只在关键因素上不同的案例。",
            "a comparative study. Fix the dimensions, then pick cases that differ only in the key factor.",
        ),
    ),
    (
        re.compile(r"影响|因素|关系|效应|effect|impact|determin|driver|factor", re.I),
        Text(
            "面板回归。控制个体和时间效应，说明如何处理反向因果和小样本。",
            "panel regression. Control for unit and time effects; mind reverse causation and sample size.",
        ),
    ),
)
_CASE_STUDY = Text(
    "案例研究。选两到三个案例，用文件、数据和访谈互相印证。",
    "case studies. Pick two or three, and check documents, data and interviews against one another.",
)


def template(topic: str, lang: Lang) -> str:
    method = next((method for cue, method in _METHODS if cue.search(topic)), _CASE_STUDY)
    return _TEMPLATE.of(lang).format(topic=topic, method=method.of(lang))


def _cites(sentence: str, known: str) -> bool:
    return bool(_REFERENCE.search(sentence)) or any(title not in known for title in _TITLE.findall(sentence))


def without_references(text: str, known: str = "") -> tuple[str, int]:
    """Less any bibliography and each sentence that cites a work, and how many pieces went.

    A title in 《》 stays if `known`, the passages that the model was given, holds it.
    """
    kept: list[str] = []
    removed = 0
    in_bibliography = False
    for line in text.splitlines():
        if _BIBLIOGRAPHY.match(line):
            in_bibliography = True
            continue
        in_bibliography = in_bibliography and not _HEADING.match(line)
        if in_bibliography or _ENTRY.match(line):
            removed += bool(line.strip())
            continue
        # A full stop does not end an English reference (Smith, J. 2019. Title.), so its whole line goes.
        sentences = split(line, CHINESE_ENDS)
        clean = [sentence for sentence in sentences if not _cites(sentence, known)]
        removed += len(sentences) - len(clean)
        if "".join(clean).strip() or not line.strip():
            kept.append("".join(clean))
    return "\n".join(kept).strip(), removed
