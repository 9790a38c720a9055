"""First messages to offer in an empty conversation. An expert's comes from its own profile."""

from yuanzhuo.config.profiles import Profile
from yuanzhuo.console.json_requests import Json
from yuanzhuo.core.language import Lang, Text, detect
from yuanzhuo.handlers.turn.chat import set_up
from yuanzhuo.handlers.turn.services import Services

_EXPERTS = 6
# By the command that must exist for it.
_ACTIVITIES = {
    "calc": (
        Text("估值测算", "Valuation"),
        Text(
            "首年现金流8000万，每年增长2%，30年，折现率6.5%，估值是多少？",
            "What is the DCF value of a cash flow of 80 million growing 2% for 30 years, discounted at 6.5%?",
        ),
    ),
    "story": (
        Text("故事接龙", "Story room"),
        Text(
            "/story new 末班渡轮靠岸时，船上比出发时多了一个人。",
            "/story new The last ferry docked with one more passenger than it had when it left.",
        ),
    ),
    "negotiate": (
        Text("谈判沙盘", "Negotiation sandbox"),
        Text("模拟一场并购谈判", "Simulate an acquisition negotiation"),
    ),
}


def _question(profile: Profile, lang: Lang) -> str:
    """The first whole question in this language, if it has one."""
    return max(
        profile.examples,
        key=lambda text: (detect(text) is lang, text.endswith(("？", "?")) and 16 <= len(text) <= 90),
        default="",
    )


def starters(services: Services, lang: Lang) -> list[Json]:
    experts = set_up(services, None).router.roster.experts[:_EXPERTS]
    offered = [(profile.title(lang), _question(profile, lang)) for profile in experts]
    offered += [
        (title.of(lang), text.of(lang))
        for command, (title, text) in _ACTIVITIES.items()
        if command in services.catalog.commands
    ]
    return [{"title": title, "text": text} for title, text in offered if text]
