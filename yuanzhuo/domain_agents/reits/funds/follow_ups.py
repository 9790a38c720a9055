"""What a member's next words keep of the last question."""

from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.wording import Reading


def _is_whole_survey(reading: Reading) -> bool:
    """哪只基金2023Q4净利润最低 is of all funds, where 哪个收入高 is of those just spoken of."""
    new, cues = reading.question, reading.cues
    stands_alone = new.view == "rank" and (new.periods or new.limit or "fund" in cues)
    return bool(new.measures and "and" not in cues and (stands_alone or "list" in cues))


def followed(earlier: Question, reading: Reading) -> Question:
    """`508001呢`, `那2023Q4呢` and `导出Excel` change only what they say."""
    new = reading.question
    if (new.funds or new.type) and (new.measures or new.view == "comparables") and "and" not in reading.cues:
        return new
    among_them = "these" in reading.cues and len(earlier.funds) > 1
    if _is_whole_survey(reading) and not among_them:
        return new
    changed = new.model_dump(exclude_defaults=True)
    if not (new.funds or among_them) and (
        "all" in reading.cues or (len(earlier.funds) == 1 and reading.cues & {"rank", "lowest"})
    ):
        changed["funds"] = []
    if (
        not new.funds
        and not new.measures
        and not new.periods
        and "table" in reading.cues
        and not new.excel
        and len(earlier.funds) == 1
    ):
        return new  # 做张表, after one fund's figure, is of all
    if new.type and not new.funds:
        changed["funds"] = []
    if new.funds:
        changed["type"] = ""
        if "table" in reading.cues and len(new.funds) == 1:
            changed["funds"] = list(dict.fromkeys([*earlier.funds, *new.funds]))  # 和508001比呢
    if new.periods and earlier.periods and earlier.periods[-1][0] == "2":
        changed["periods"] = [
            each if each[0] == "2" else earlier.periods[-1][:4] + each for each in new.periods
        ]
    if new.view != "figures":
        changed = {"limit": None, "lowest_first": False, "on_previous": False} | changed
    if new.view == "trend" and not new.periods:
        changed["periods"] = []
    if earlier.view in ("comparables", "list") and new.measures and new.view == "figures":
        changed["view"] = "figures"
    return earlier.model_copy(update={"excel": False} | changed)
