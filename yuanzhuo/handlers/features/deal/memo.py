"""/memo: a project in Word, for a manager. The conclusion and the decisions come first."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from yuanzhuo.config.roster import COORDINATOR
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.domain_agents.deal.record import Entry, Kind, Version, status
from yuanzhuo.domain_agents.deal.revising import bears_on, rivals
from yuanzhuo.domain_agents.skills.memo import Markdown, Part, Picture, Table, Words, laid_out, write_document
from yuanzhuo.handlers.experts.evidence import Evidence
from yuanzhuo.handlers.experts.prompts import compose, material
from yuanzhuo.handlers.features.deal.findings import FIGURES, Figures
from yuanzhuo.handlers.features.deal.store import Record, local_now
from yuanzhuo.handlers.turn.notes import note_on
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import ModelError
from yuanzhuo.storage import history_charts

_LINES_READ, _SOURCES = 2000, 15
_IN_CONCLUSION = 5
_MATERIAL_CHARACTERS = 8000
_BRIEF = """\
Write the conclusion of a memo for a manager who has not followed the deal: three to five sentences on where
it stands, what was decided and what blocks it. Use only the record and the figures given, with each figure
exactly as written. Work nothing out, and recommend nothing that the record does not."""


def _of(entries: Sequence[Entry], *kinds: Kind) -> list[Entry]:
    return [entry for entry in entries if entry.kind in kinds]


def _overtaken(figures: Figures, entries: Sequence[Entry], lang: Lang) -> str:
    """A warning if the team has since recorded a value for something that the calculation names."""
    later = [
        f"#{entry.number} {shorten(entry.latest.text, 40)}"
        for entry in entries
        if entry.latest.at > figures.at and bears_on(entry, figures.text)
    ]
    listed = lang.join(later)
    return listed and lang.pick(
        f"（注意：此后又记录了 {listed}，这项测算没有重算。）",
        f" (Not recalculated since {listed} was recorded.)",
    )


def _superseded(entry: Entry, entries: Sequence[Entry], lang: Lang) -> str:
    later = lang.join(each.latest.text for each in rivals(entry, entries) if each.latest.at > entry.latest.at)
    return later and lang.pick(f"（此后另有记录：{later}）", f" (recorded later: {later})")


def _assembled(entries: Sequence[Entry], figures: Sequence[Figures], now: datetime, lang: Lang) -> list[Part]:
    t, today = lang.pick, now.date()
    decisions, issues, tasks = (_of(entries, kind) for kind in (Kind.DECISION, Kind.ISSUE, Kind.TASK))
    dated = sorted((e.latest.due, e.number, e.latest.text) for e in (*issues, *tasks) if e.latest.due)
    late = sum(due < today for due, _, _ in dated)
    opening = t(
        f"已作出 {len(decisions)} 项决定；还有 {len(issues)} 个问题待解决、{len(tasks)} 项待办"
        + f"，其中 {late} 项已逾期" * bool(late)
        + "。",
        f"{len(decisions)} decision(s) are made; {len(issues)} issue(s) and {len(tasks)} task(s) are open"
        + f", {late} overdue" * bool(late)
        + ".",
    )
    newest = sorted(decisions, key=lambda entry: entry.latest.at)[-_IN_CONCLUSION:]
    points = [
        *(each.headline.partition("\n")[0] + _overtaken(each, entries, lang) for each in figures),
        *(
            t("决定：", "Decided: ") + entry.latest.text + _superseded(entry, entries, lang)
            for entry in newest
        ),
        *(t("待解决：", "Open: ") + entry.latest.text.partition("\n")[0] for entry in issues[:3]),
        *(
            t(f"下一个期限：{due}，{text}", f"Next deadline: {due}, {text}")
            for due, _, text in dated[late : late + 1]
        ),
    ]
    return [Words(opening, bold=True), *(Words(point, "List Bullet") for point in points)]


async def _conclusion(
    turn: Turn, entries: Sequence[Entry], figures: Sequence[Figures]
) -> tuple[list[Part], str]:
    """It, and a sentence on who wrote it."""
    parts = _assembled(entries, figures, local_now(turn), turn.lang)
    by_program = turn.t(
        "本备忘录由程序按项目记录汇编，没有模型参与撰写。",
        "This memo is assembled from the record; no model wrote any of it.",
    )
    if not turn.models.available:
        return parts, turn.t("未配置模型：", "No model is set. ") + by_program
    rows = [
        *(part.text for part in parts if isinstance(part, Words)),
        *(each.headline for each in figures),
        *(f"{entry.kind}: {entry.latest.text} {entry.latest.due or ''}" for entry in reversed(entries)),
    ]
    given = "\n".join(rows)[:_MATERIAL_CHARACTERS]
    try:
        text = await compose(turn, COORDINATOR, _BRIEF, material("record", given))
    except ModelError as error:
        return parts, error.notice.of(turn.lang) + turn.t("", " ") + by_program
    evidence = Evidence(local_now(turn).date())
    evidence.add(given, typed=True)
    if evidence.mark(text, turn.lang)[1]:
        return parts, turn.t(
            "模型写的结论含有记录里没有的数字，已弃用。",
            "The model's conclusion had a figure that the record lacks, and was dropped. ",
        ) + by_program
    return [Markdown(text), *parts], turn.t(
        "结论的第一段由模型根据项目记录撰写，其余由程序汇编。",
        "A model wrote the first part of the conclusion from the record; the rest is assembled.",
    )


def _said(version: Version, now: datetime, between: str = " ") -> str:
    return f"{version.by}{between}{datetime.fromtimestamp(version.at, now.tzinfo).date()}"


def _stated(entries: Sequence[Entry], now: datetime, lang: Lang) -> Table:
    changed = any(len(entry.versions) > 1 for entry in entries)
    rows = [lang.pick("编号,内容,记录人与时间,此前", "No.,Entry,Said by,Before").split(",")]
    for entry in entries:
        before = "\n".join(f"{old.text} ({_said(old, now)})" for old in entry.versions[-2::-1][:3])
        rows.append([f"#{entry.number}", entry.latest.text, _said(entry.latest, now, "\n"), before])
    return Table([row if changed else row[:3] for row in rows])


def _owed(entries: Sequence[Entry], now: datetime, lang: Lang) -> Table:
    rows = [
        lang.pick("编号,类别,内容,负责人,截止日,记录人与时间", "No.,Kind,Entry,Owner,Due,Said by").split(",")
    ]
    for entry in entries:
        latest = entry.latest
        due = f"{latest.due or ''}\n{status(entry, now.date(), lang)}".strip()
        rows.append(
            [
                f"#{entry.number}",
                entry.kind.title_in(lang),
                latest.text,
                latest.owner,
                due,
                _said(latest, now, "\n"),
            ]
        )
    return Table(rows)


def _figures(
    turn: Turn, figures: Sequence[Figures], pictures: Sequence[history_charts.StoredChart]
) -> Iterator[Part]:
    for each in figures:
        yield Words(each.title, "Heading 2")
        yield Words(f"{each.by} · {turn.tuning.chat.local_time(each.at):%Y-%m-%d %H:%M}", "Caption")
        yield from laid_out(each.text)
        yield from (
            Picture(chart.data) for chart in pictures if (chart.origin, chart.at) == (each.origin, each.at)
        )


async def _sources(turn: Turn) -> list[Part]:
    lines = await turn.memory.recent(_LINES_READ)
    cited = [source.citation for line in reversed(lines) if line.agent for source in note_on(line).sources]
    own = turn.t(
        "决定、事实、问题和待办出自群成员的记录，未经核实；测算的输入、公式和条文见各项之下。",
        "Entries are the members' own words, unverified. Each calculation lists its inputs, formula "
        "and articles.",
    )
    listed = [Words(citation, "List Bullet") for citation in list(dict.fromkeys(cited))[:_SOURCES]]
    lead = [Words(turn.t("本话题最近的回答引用过：", "Recent answers in this topic cited:"))] * bool(listed)
    return [Words(own), *lead, *listed]


async def build(turn: Turn, name: str) -> tuple[str, Attachment]:
    record, now, t = await Record.open(turn), local_now(turn), turn.t
    project = record.require_project(name)
    entries = [entry for entry in record.entries(project) if entry.stands]
    figures = sorted((await turn.records.all(FIGURES, f"{project}:")).values(), key=lambda each: each.at)
    name = record.name(project)
    if not entries and not figures:
        raise UserError(
            f"{name}还没有记录或测算，写不出备忘录。先说“记一下…”；要导出问答请用 /export。",
            f'{name} has no entries or figures for a memo. Say "note that …" first, or use /export.',
        )
    conclusion, author = await _conclusion(turn, entries, figures)
    decisions, facts, owed = (
        _of(entries, Kind.DECISION),
        [
            e
            for e in _of(entries, Kind.FACT)
            if not any(e.latest.text.startswith(f.headline) for f in figures)
        ],
        _of(entries, Kind.ISSUE, Kind.TASK),
    )
    none = [Words(t("暂无记录。", "None is recorded."))]
    sections: dict[str, Sequence[Part]] = {
        t("结论", "Conclusion"): conclusion,
        t("决定", "Decisions"): [_stated(decisions, now, turn.lang)] if decisions else none,
        t("最新测算", "Latest figures"): list(
            _figures(turn, figures, await history_charts.held(turn.database, turn.key.chat))
        ),
        t("项目事实", "Facts"): [_stated(facts, now, turn.lang)] if facts else [],
        t("待解决问题与待办", "Open issues and tasks"): [_owed(owed, now, turn.lang)] if owed else none,
        t("来源", "Sources"): await _sources(turn),
    }
    parts: list[Part] = [Words(f"{now.date()} · {author}", "Caption")]
    for title, body in sections.items():
        parts += [Words(title, "Heading 1"), *body] if body else []
    async with turn.replies.working():
        data = await in_process(write_document, t(f"{name}备忘录", f"Memo: {name}"), parts)
    file = Attachment(t(f"项目备忘录-{now.date()}.docx", f"deal-memo-{now.date()}.docx"), data)
    return t(f"{name}的备忘录已生成。", f"The memo on {name} is ready. ") + author, file


async def memo(turn: Turn, args: str) -> None:
    text, file = await build(turn, args)
    turn.say(text, files=[file])
