"""A project's issues and tasks as an Excel file, with its decisions and facts on a second sheet."""

from collections.abc import Sequence
from datetime import datetime

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.core.spreadsheets import Sheet, Value, workbook
from yuanzhuo.domain_agents.deal.record import OWED, Entry, byline, status
from yuanzhuo.handlers.features.deal.store import Record, local_now
from yuanzhuo.handlers.turn.turn import Turn


def _sheet(name: str, title: str, entries: Sequence[Entry], now: datetime, lang: Lang) -> Sheet:
    names = lang.pick(
        "编号,类别,内容,负责人,截止日,状态,记录人,记录时间,此前内容或关闭说明",
        "No.,Kind,Entry,Owner,Due,Status,Said by,When,Earlier wording or closing note",
    )
    rows: list[Sequence[Value]] = [[title], names.split(",")]
    for entry in sorted(entries, key=lambda entry: entry.closed):
        latest = entry.latest
        past = [*filter(None, [entry.closing]), *entry.versions[-2::-1]]
        rows.append(
            [
                *(entry.number, entry.kind.title_in(lang), latest.text, latest.owner, latest.due),
                status(entry, now.date(), lang)
                or lang.pick(*(("未结", "open") if entry.kind in OWED else ("有效", "current"))),
                *(latest.by, datetime.fromtimestamp(int(latest.at), now.tzinfo)),
                "\n".join(
                    f"{each.text or lang.pick('已关闭', 'Closed')} ({byline(each, now.tzinfo)})"
                    for each in past
                ),
            ]
        )
    return Sheet(name, rows, header=1, ruled=True)


async def build(turn: Turn, record: Record, project: int) -> tuple[str, Attachment]:
    entries, now, name = record.entries(project), local_now(turn), record.name(project)
    if not entries:
        raise UserError(f"{name}还没有记录。", f"{name} has no entries yet.")
    owed = [entry for entry in entries if entry.kind in OWED]
    groups = {
        turn.t("问题清单", "Issues and tasks"): owed,
        turn.t("决定与事实", "Decisions and facts"): [entry for entry in entries if entry.kind not in OWED],
    }
    sheets = [
        _sheet(title, f"{name} · {title} · {now.date()}", held, now, turn.lang)
        for title, held in groups.items()
    ]
    file = Attachment(
        turn.t(f"问题清单-{now.date()}.xlsx", f"issues-{now.date()}.xlsx"), await in_process(workbook, sheets)
    )
    count = sum(not entry.closed for entry in owed)
    return turn.t(
        f"{name}的问题清单：未结 {count} 条，已关闭 {len(owed) - count} 条。",
        f"The issues list of {name}: {count} open, {len(owed) - count} closed.",
    ), file
