"""A group's style, and the writers that it adds for itself. Both hold for all of the chat's stories."""

import re

from yuanzhuo.core.commandline import split_word
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.room import OwnWriter, Room
from yuanzhuo.handlers.features.story import posts
from yuanzhuo.handlers.features.story.people import member, require_steward, writers
from yuanzhuo.handlers.features.story.store import ROOMS, StoryBook, load_room
from yuanzhuo.handlers.turn.turn import Turn

MAX_OWN_WRITERS = 5
MAX_CHARACTERS = 300
_NAME_AND_VOICE = re.compile(r"(\w[\w ·.'-]{0,19}?)\s*[:：|｜]\s*(.+)|(\w{1,20})[\s,，]+(.+)", re.DOTALL)


def _described(typed: str) -> str:
    text = " ".join(prose.clean(typed).split())
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"最多 {MAX_CHARACTERS} 个字符。", f"Use at most {MAX_CHARACTERS} characters.")
    return text


async def _require_say(turn: Turn, room: Room) -> None:
    """The opener of the story in hand, or an admin. Before a chat's first story, anybody."""
    if book := await StoryBook.current(turn):
        await require_steward(turn, book.story)
    elif room.recent:
        await turn.rights.require_admin()


async def style(turn: Turn, args: str) -> None:
    room = await load_room(turn)
    if args:
        await _require_say(turn, room)
        room.style = (
            "" if normalise(args) in ("off", "none", "clear", "无", "取消", "关闭") else _described(args)
        )
        turn.records.put(ROOMS, "", room)
    told = turn.t(
        f"本群的文风：{room.style}\n每位写手都照此来写。/story style off 取消。",
        f"This chat's style: {room.style}\nEvery writer follows it. /story style off clears it.",
    )
    unset = turn.t(
        "没有设定文风。例如：/story style 第一人称，短句，少用形容词",
        "No style is set. For example: /story style first person, short sentences",
    )
    posts.say(turn, told if room.style else unset)


def _add(turn: Turn, room: Room, typed: str) -> str:
    if not (match := _NAME_AND_VOICE.fullmatch(prose.clean(typed))):
        raise UserError(
            "请写上名字和特点，例如：/story writer add 阿飞：写武侠，爱用对白",
            "Give a name and a voice, for example: /story writer add Fay: writes comedy, mostly in dialogue",
        )
    name, voice = match[1] or match[3], _described(match[2] or match[4])
    known = (*writers(turn, room), *turn.roster.agents.values())
    if any(normalise(name) in map(normalise, profile.names) for profile in known):
        raise UserError(f"已经有一位叫{name}的了。", f"The name {name} is taken.")
    if len(room.own_writers) >= MAX_OWN_WRITERS:
        raise UserError(
            f"一个群最多添 {MAX_OWN_WRITERS} 位写手。先用 /story writer remove 名字 去掉一位。",
            f"A chat may add {MAX_OWN_WRITERS} writers. Use /story writer remove NAME first.",
        )
    room.writers_added += 1
    room.own_writers.append(OwnWriter(number=room.writers_added, name=name, voice=voice, by=member(turn).key))
    return turn.t(
        f"{name}加入了写手。/story next {name} 点名来写。",
        f"{name} has joined the writers. Try /story next {name}.",
    )


async def _remove(turn: Turn, room: Room, name: str) -> str:
    writer = next((w for w in room.own_writers if normalise(w.name) == normalise(name)), None)
    if writer is None:
        raise UserError(
            "只能去掉本群自己添的写手。用 /story writers 查看。",
            "Only a writer that this chat has added can be removed. See /story writers.",
        )
    if writer.by != member(turn).key:
        await _require_say(turn, room)
    room.own_writers.remove(writer)
    return turn.t(f"{writer.name}已离开，写过的段落还在。", f"{writer.name} has left. Their segments stay.")


def _listing(turn: Turn, room: Room) -> str:
    lines = [
        f"{writer.title(turn.lang)}{turn.t('：', ': ')}{writer.summary(turn.lang)} · "
        f"{turn.t('票重', 'its vote weighs')} "
        f"{room.standing(writer.id).vote_weight(own_branch=False) / 100:.2f}"
        for writer in writers(turn, room)
    ]
    hint = turn.t(
        "/story next 名字 点名一位来写；/story writer add 名字：特点 添一位。",
        "/story next NAME asks one of them to write. /story writer add NAME: VOICE adds one.",
    )
    return "\n".join([*lines, hint])


async def manage(turn: Turn, args: str) -> None:
    room, (word, rest) = await load_room(turn), split_word(args)
    if normalise(word) in ("", "list", "列表"):
        posts.say(turn, _listing(turn, room))
        return
    if normalise(word) in ("remove", "delete", "删除", "去掉"):
        posts.say(turn, await _remove(turn, room, rest))
    else:
        posts.say(turn, _add(turn, room, rest if normalise(word) in ("add", "new", "添加", "新建") else args))
    turn.records.put(ROOMS, "", room)
