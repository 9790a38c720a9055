"""What an expert's model is asked to do, and what it is told that nobody here can do."""

from yuanzhuo.handlers.turn.turn import Turn

_BRIEFLY = (
    "Answer the last question only: conclusion first, then the reasons, briefly enough for a group chat."
)
_AT_LENGTH = """\
The last message asks for a formal or long text. Write it in full, in the form and at the length asked for,
with headings, and leave a blank in 【】 for each fact that you were not given."""
_SOURCES = """\
Rules and figures come from the numbered passages, never from your memory, which is out of date. Cite each
as [1], [2] right after the claim. Where the passages do not settle the question, say so, and name no
document, article or threshold that is not in them. Code marks every figure that has no source.
The passages are extracts: what they omit may still be in the rules.
What is worked out by code is right: build on it, and do not pass what it has not passed."""
_WITH_TOOLS = """\
If the passages settle the question, answer at once. If not, search in other words, or read the article.
Do no arithmetic: every computed figure comes from a tool. Give a tool the figures as the member wrote them,
with their units. If an input is missing or can be read in two ways, ask, and do not choose one yourself.
Passages from a table are a few of its rows: query the table for a highest, a lowest, a count or a total."""
_NO_TOOLS = """\
Do no arithmetic of consequence. Passages from a table are a few of its rows: do not rank or total them."""


def for_answer(turn: Turn, *, at_length: bool, tools: bool) -> str:
    commands = "; ".join(f"/{each.name} ({each.summary.en})" for each in turn.catalog.menu if not each.admin)
    return "\n".join(
        (
            _AT_LENGTH if at_length else _BRIEFLY,
            _SOURCES,
            _WITH_TOOLS if tools else _NO_TOOLS,
            f"For what you cannot do yourself, members have these commands, and no others: {commands}.",
        )
    )
