"""Which fund a code, a name or an asset's name means."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise

CODE = r"(?:508|18[01])\d{3}"  # the exchanges' ranges for REITs

_SHORTEST_ASSET_NAME = 3
_CHOICES_SHOWN = 12


class AssetType(NamedTuple):
    name: Text
    words: str


ASSET_TYPES = {
    "park": AssetType(
        Text("产业园", "industrial parks"), r"产业?园区?|园区|(?:industrial |business )?parks?"
    ),
    "road": AssetType(
        Text("高速公路", "toll roads"),
        r"高速(?:公路)?|收费公路|交通(?:基础)?(?:设施)?|(?:toll )?roads?|highways?",
    ),
    "logistics": AssetType(Text("仓储物流", "logistics"), r"仓储(?:物流)?|物流|logistics|warehouses?"),
    "energy": AssetType(Text("能源", "energy"), r"(?:新|清洁)?能源|energy"),
    "housing": AssetType(
        Text("租赁住房", "rental housing"), r"保障房|保租房|(?:保障性)?租赁住房|(?:rental )?housing"
    ),
    "retail": AssetType(Text("消费", "retail"), r"消费(?:基础设施)?|购物中心|retail|malls?"),
    "environment": AssetType(Text("生态环保", "environment"), r"(?:生态)?环保|environment(?:al)?"),
    "data_centre": AssetType(Text("数据中心", "data centres"), r"数据中心|data[ _]cent(?:re|er)s?"),
    "water": AssetType(Text("水利", "water"), r"水利|water"),
    "municipal": AssetType(Text("市政", "municipal"), r"市政|供热|municipal"),
    "commercial": AssetType(
        Text("商业不动产", "commercial property"), r"商业不动产|commercial(?: property)?"
    ),
}


def asset_type_in(text: str) -> str:
    return next((key for key, each in ASSET_TYPES.items() if re.search(each.words, text)), "")


def asset_names(asset: str) -> list[str]:
    """`杭徽高速公路(浙江段)` is also 杭徽高速公路 and 杭徽高速."""
    names = [asset.lower(), re.sub(r"\([^()]*\)", "", asset.lower())]
    names += [name.removesuffix("项目") for name in names]
    names += [name.removesuffix("公路") for name in names if name.endswith("高速公路")]
    return [name for name in dict.fromkeys(names) if len(name) >= _SHORTEST_ASSET_NAME]


@dataclass(frozen=True)
class Listing:
    code: str
    name: str = ""
    type: str = ""
    listed: date | None = None
    aliases: tuple[str, ...] = ()
    assets: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.code} {self.name}".strip()


class Mention(NamedTuple):
    start: int
    end: int
    codes: tuple[str, ...]  # several, where the name is ambiguous
    asset: str = ""


class Ambiguous(UserError):
    def __init__(self, name: str, choices: list[Listing]) -> None:
        self.name, self.choices = name, choices[:_CHOICES_SHOWN]
        listed = "\n".join([*map(str, self.choices), *["…"] * (len(choices) > _CHOICES_SHOWN)])
        super().__init__(
            f"“{name}”是指哪一只？请用代码或全称：\n{listed}",
            f'Which fund is "{name}"? Give its code or whole name:\n{listed}',
        )


@cache
def shipped() -> dict[str, Listing]:
    text = (files("yuanzhuo.config") / "data" / "reits" / "funds.csv").read_text("utf-8")
    return {
        row["code"]: Listing(
            row["code"],
            row["name"],
            row["type"],
            date.fromisoformat(row["listed"]),
            tuple(row["aliases"].split("|")),
        )
        for row in csv.DictReader(text.splitlines())
    }


def list_date() -> date:
    """The shipped list has the funds listed up to this day."""
    return max(each.listed for each in shipped().values() if each.listed)


@lru_cache(maxsize=1024)
def _spellings(fund: Listing) -> dict[str, str]:
    """Each way of naming the fund, with the asset that it names, if any."""
    names = [name.lower() for name in (fund.name, *fund.aliases) if name]
    own = dict.fromkeys((*names, *(name.removesuffix("reit") for name in names)), "")
    return own | {name: asset for asset in fund.assets for name in asset_names(asset)}


class Directory:
    """The shipped list, and what a chat's filings add to it."""

    def __init__(self, learned: Iterable[Listing] = ()) -> None:
        self.funds = dict(shipped())
        for new in learned:
            known = self.funds.get(new.code, new)
            self.funds[new.code] = replace(
                known,
                name=known.name or new.name,
                type=known.type or new.type,
                aliases=tuple(dict.fromkeys((*known.aliases, new.name, *new.aliases))),
                assets=tuple(dict.fromkeys((*known.assets, *new.assets))),
            )

    def __getitem__(self, code: str) -> Listing:
        return self.funds.get(code) or Listing(code)

    def mentions(self, text: str) -> list[Mention]:
        """In order. `text` is normalised. Of overlapping names the longest counts."""
        found = [*self._codes(text), *self._names(text)]
        kept: list[Mention] = []
        for each in sorted(found, key=lambda each: each.start - each.end):
            rivals = [other for other in kept if each.start < other.end and other.start < each.end]
            if not rivals:
                kept.append(each)
            elif len(rivals) == 1:
                kept[kept.index(rivals[0])] = _joined(rivals[0], each)
        return sorted(kept)

    def _codes(self, text: str) -> Iterator[Mention]:
        """180000元 and 现金流508000.5 are amounts."""
        for match in re.finditer(
            r"(?<![\d.])(?:s[hz]\.?)?(\d{6})(?:\.s[hz]|(?!\d|\.\d| ?[万亿元%份平㎡]))", text
        ):
            if match[1] in self.funds or (
                re.fullmatch(CODE, match[1]) and not re.fullmatch("18.000", match[1])
            ):
                yield Mention(*match.span(), (match[1],))

    def _names(self, text: str) -> Iterator[Mention]:
        places: dict[tuple[int, int], dict[str, str]] = {}
        for fund in self.funds.values():
            spellings = _spellings(fund)
            for name in (name for name in spellings if len(name) > 1 and name in text):
                for match in re.finditer(re.escape(name), text):
                    places.setdefault(_widened(text, *match.span(), spellings), {})[fund.code] = spellings[
                        name
                    ]
        for span, funds in places.items():
            yield Mention(*span, tuple(funds), next(iter(funds.values())) if len(funds) == 1 else "")

    def like(self, fragment: str) -> list[Listing]:
        return [fund for fund in self.funds.values() if len(fragment) > 1 and fragment in fund.name.lower()]

    def whole_word(self, text: str, start: int, end: int) -> str:
        """The longest part of a fund's name that stands around this place."""
        return text[slice(*_widened(text, start, end, [fund.name.lower() for fund in self.funds.values()]))]

    def managed_by(self, words: str) -> list[Listing]:
        """A fund's name begins with its manager's: 中金 is several, and 中金产业 none."""
        return [fund for fund in self.like(words) if fund.name.lower().startswith(words)]

    def resolve(self, name: str) -> Mention:
        """The one fund that all of `name` means. Raises Ambiguous, or UserError if it is none."""
        plain = "".join(normalise(name[:100]).split())
        found, rest = self.mentions(plain), plain
        for each in reversed(found):
            rest = rest[: each.start] + rest[each.end :]
        codes = set.intersection(*(set(each.codes) for each in found)) if found else set()
        if codes and re.fullmatch(r"(?:公募|reits?|基金|项目|\W)*", rest):
            if len(codes) > 1:
                raise Ambiguous(name, [self[code] for code in sorted(codes)])
            return found[-1]._replace(codes=tuple(codes))
        if similar := self.like(plain.removesuffix("reit")) or [
            self[c] for each in found for c in each.codes
        ]:
            raise Ambiguous(name, similar)
        raise UserError(
            f"不认识“{name[:40]}”这只基金（自带名单截至 {list_date()}）。请用代码，或先发它的报告。",
            f'I know no fund called "{name[:40]}" (the built-in list is of {list_date()}). '
            "Give its code, or send one of its reports.",
        )


def _joined(longer: Mention, other: Mention) -> Mention:
    """华夏华润 and 华润商业 overlap, and together are one name."""
    codes = tuple(code for code in longer.codes if code in other.codes)
    start, end = min(longer.start, other.start), max(longer.end, other.end)
    return (
        longer._replace(start=start, end=end, codes=codes) if codes and (start, end) != longer[:2] else longer
    )


def _widened(text: str, start: int, end: int, spellings: Iterable[str]) -> tuple[int, int]:
    """华夏越秀 is more of a name than 越秀, and 博时蛇口 settles which 蛇口."""
    while start and any(text[start - 1 : end] in name for name in spellings):
        start -= 1
    while end < len(text) and any(text[start : end + 1] in name for name in spellings):
        end += 1
    return start, end
