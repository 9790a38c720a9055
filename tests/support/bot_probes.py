"""Commands that make the handlers do one thing each, for tests of what lies between them and a platform."""

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Attachment, Button
from yuanzhuo.handlers import features
from yuanzhuo.handlers.turn.feature import Command, Feature


async def echo(turn, text):
    turn.say(f"回声{text}")


async def long(turn, _):
    turn.say("\n".join(f"第{number}行" for number in range(3000)) + "\n全文完")


async def offer(turn, _):
    turn.say("请选", buttons=[Button("看底价", "whisper"), Button("成交", "deal")])


async def whisper(turn, _):
    turn.replies.popup("底价是 42")


async def deal(turn, _):
    turn.say("已成交")


async def alarm(turn, _):
    turn.topic.schedule("alarm", 0)


async def ring(turn):
    turn.say("时间到")


async def attach(turn, _):
    turn.say("附件", files=[Attachment("表.xlsx", b"\x00\xff")])


def install(monkeypatch):
    commands = tuple(Command(run.__name__, Text("-", "-"), run) for run in (echo, long, offer, alarm, attach))
    probes = Feature(commands, actions={"whisper": whisper, "deal": deal}, timers={"alarm": ring})
    shipped = features.shipped_features
    monkeypatch.setattr(features, "shipped_features", lambda *args: [*shipped(*args), probes])


def add(monkeypatch, run):
    """One more command, named after its function."""
    shipped, own = features.shipped_features, Feature((Command(run.__name__, Text("-", "-"), run),))
    monkeypatch.setattr(features, "shipped_features", lambda *args: [*shipped(*args), own])
