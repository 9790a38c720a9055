"""/history, and questions about the past: the record first, then the messages."""

import re
from collections.abc import Callable, Sequence

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.deal import notes, requests
from yuanzhuo.domain_agents.deal.record import describe
from yuanzhuo.domain_agents.deal.time_words import folded
from yuanzhuo.handlers.features.deal.store import Record, local_now
from yuanzhuo.handlers.turn.notes import speaker
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.storage import history_index
from yuanzhuo.storage.history import Line

SHOWN = 10
_RECALLED = 5
_EXCERPT, _BEFORE = 120, 30
_MOST_WORDS, _WORD_CHARACTERS = 8, 40
_INDEXING_SECONDS = 20


def _excerpt(text: str, words: Sequence[str]) -> str:
    text = " ".join(text.split())
    said = folded(text)
    first = min((at for word in words if (at := said.find(folded(word))) >= 0), default=0)
    start = max(min(first - _BEFORE, len(text) - _EXCERPT), 0)
    return "…" * bool(start) + shorten(text[start:], _EXCERPT)


def shown(turn: Turn, line: Line, words: Sequence[str] = ()) -> str:
    when, who = turn.tuning.chat.local_time(line.at), speaker(line, turn.roster)
    label = f"【{who}】" if line.agent else who + turn.t("：", ": ")
    return f"{when:%Y-%m-%d %H:%M} {label}{_excerpt(line.text, words)}"


def _is_talk(line: Line) -> bool:
    """An earlier asking of the same question is no answer to it."""
    request = requests.read_request(line.text, addressed=True) if line.agent is None else None
    return request is None or request.want not in (
        requests.Want.RECALL,
        requests.Want.CHECK,
        requests.Want.SEARCH,
    )


async def _find(
    turn: Turn, text: str, limit: int, keep: Callable[[Line], bool]
) -> tuple[list[str], list[str]]:
    """The messages as they are shown, newest first, and what should be said about the search."""
    typed = re.findall(r"(?:[\w%]|(?<=\d)[.,．](?=\d))+", text.replace("％", "%"))
    if not typed or len(typed) > _MOST_WORDS or max(map(len, typed)) > _WORD_CHARACTERS:
        raise UserError(
            f"请写上要找的词，最多 {_MOST_WORDS} 个，例如 /history 折现率",
            f"Give up to {_MOST_WORDS} words to look for, as in /history discount rate",
        )
    database, chat, remarks = turn.database, turn.key.chat, []
    async with turn.replies.working():
        if not await history_index.catch_up(database, chat, _INDEXING_SECONDS):
            remarks.append(
                turn.t(
                    "⚠ 索引还没建完，较新的消息这次没有查到，请稍后再查。",
                    "⚠ The index is still being built, and newer messages were not searched. Try again "
                    "shortly.",
                )
            )
        lines = await history_index.search(database, chat, typed, limit, keep)
        if not lines and (pieces := _pieces(typed)) != typed:
            typed, lines = pieces, await history_index.search(database, chat, pieces, limit, keep)
            if lines:
                remarks.append(
                    turn.t(
                        "没有原样的说法，以上是含有这些字词的消息。",
                        "None has the exact phrase; these have its parts.",
                    )
                )
    return [shown(turn, line, typed) for line in lines], remarks


def _pieces(words: list[str]) -> list[str]:
    """Chinese is typed with no spaces: 评估报告日期 should find 评估报告的日期."""
    runs = [
        run
        for word in words
        for run in re.findall(r"[\u3400-\u9fff]+|[^\u3400-\u9fff ]+", word.replace("的", " "))
    ]
    return [
        piece
        for run in runs
        for piece in (re.findall(r"..(?:.$)?", run) if len(run) > 3 and not run.isascii() else [run])
    ]


async def search(turn: Turn, text: str) -> str:
    lines, remarks = await _find(turn, text, SHOWN + 1, _is_talk)
    words = shorten(text, 60)
    if not lines:
        head = turn.t(
            f"本群存下的消息里没有找到“{words}”。", f'No stored message of this chat has "{words}".'
        )
    elif len(lines) > SHOWN:
        head = turn.t(
            f"含“{words}”的最近 {SHOWN} 条；多加一个词可以找到更早的：",
            f'The last {SHOWN} with "{words}"; add a word to reach earlier ones:',
        )
    else:
        head = turn.t(f"含“{words}”的消息，共 {len(lines)} 条：", f'{len(lines)} message(s) with "{words}":')
    return "\n".join([head, *lines[:SHOWN], *remarks])


async def history(turn: Turn, args: str) -> None:
    turn.say(await search(turn, args))


async def recall(turn: Turn, subject: str, *, record_only: bool = False) -> str | None:
    """None if neither the record nor the messages have anything."""
    record = await Record.open(turn)
    named, subject = record.book.named_in(subject), record.book.without_name(subject)
    project = record.project if named is None else named
    entries = notes.about(subject, record.entries(project)) or notes.about(subject, record.entries(named))
    if record_only and not entries:
        return None
    parts = []
    for each in dict.fromkeys(entry.project for entry in entries[:_RECALLED]):
        described = [
            describe(e, local_now(turn), turn.lang, 3) for e in entries[:_RECALLED] if e.project == each
        ]
        parts.append(
            "\n".join(
                [
                    turn.t(f"项目记录（{record.name(each)}）：", f"The record of {record.name(each)}:"),
                    *described,
                ]
            )
        )
    recorded = {version.text for entry in entries for version in entry.versions}

    def adds_something(line: Line) -> bool:
        return line.agent is None and _is_talk(line) and not any(text in line.text for text in recorded)

    lines, remarks = await _find(turn, " ".join(subject.split()[:_MOST_WORDS]), _RECALLED, adds_something)
    if lines:
        head = (
            turn.t("聊天里也提到（最新的在前）：", "Also in the messages, newest first:")
            if entries
            else turn.t(
                "项目记录里没有这一项。聊天里提到过（最新的在前，不一定是定论）：",
                "The record does not have it. These messages mention it, newest first, and may not be final:",
            )
        )
        parts.append("\n".join([head, *lines]))
    return "\n\n".join([*parts, *remarks]) or None


def nothing_on(turn: Turn, subject: str) -> str:
    return turn.t(
        f"项目记录和存下的消息里都没有找到“{subject}”。可以换个词用 /history 再找。",
        f'Neither the record nor the stored messages have "{subject}". Try other words with /history.',
    )
