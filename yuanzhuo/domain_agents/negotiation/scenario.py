"""A scenario file: the rules, the two parties, and the ranges that their profiles are drawn from."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import trimmed
from yuanzhuo.core.language import Lang, normalise
from yuanzhuo.domain_agents.negotiation.policy import Profile
from yuanzhuo.domain_agents.negotiation.rules import Price, Rules, Share, Shock
from yuanzhuo.domain_agents.negotiation.state import ACCEPT, BUYER, OFFER, SELLER, SIDES, SIGN

_NARROW = 0.1  # of the price range
MAX_PRICE_STEPS = 100_000  # so that a histogram of all prices stays small
_SIDE_WORDS = (("卖方", "卖家"), ("买方", "买家"))


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Words(Shape):
    """In a file: `{zh: …, en: …}`, or one text for both."""

    zh: str = Field(max_length=600)
    en: str = Field(max_length=600)

    @model_validator(mode="before")
    @classmethod
    def _one_for_both(cls, value: Any) -> Any:
        if isinstance(value, dict) and len(value) == 1 and value.keys() <= {"zh", "en"}:
            [value] = value.values()
        return {"zh": value, "en": value} if isinstance(value, str) else value

    def of(self, lang: Lang) -> str:
        return lang.pick(self.zh, self.en)


def _short(words: Words) -> Words:
    if max(len(words.zh), len(words.en)) > 30:
        raise ValueError("at most 30 characters")
    return words


def _fits_a_popup(words: Words) -> Words:
    if max(len(words.zh), len(words.en)) > 180:
        raise ValueError("at most 180 characters")
    return words


def _pair(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value, value)


def _ordered(pair: tuple[float, float]) -> tuple[float, float]:
    return min(pair), max(pair)


def _decimals(span: float) -> int:
    """Between 1,000 and 10,000 prices in the range."""
    return min(3 - math.floor(math.log10(span)), 6)


def _blank() -> Words:
    return Words(zh="", en="")


Label = Annotated[Words, AfterValidator(_short)]
Secret = Annotated[Words, AfterValidator(_fits_a_popup)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,31}$")]
_Concession = Annotated[float, Field(ge=0.02, le=50)]
# In a file: `[low, high]` to draw from, or one number.
PriceRange = Annotated[tuple[Price, Price], BeforeValidator(_pair), AfterValidator(_ordered)]
ShareRange = Annotated[tuple[Share, Share], BeforeValidator(_pair), AfterValidator(_ordered)]
ConcessionRange = Annotated[tuple[_Concession, _Concession], BeforeValidator(_pair), AfterValidator(_ordered)]


class Strategy(Shape):
    """A way of playing, named or fitted: it replaces the traits that it states."""

    concession: ConcessionRange | None = None
    aggression: ShareRange | None = None
    stubbornness: ShareRange | None = None
    creativity: ShareRange | None = None
    risk_aversion: ShareRange | None = None
    relationship: ShareRange | None = None


class Party(Shape):
    name: Label
    persona: Words = Field(default_factory=_blank)  # public: it is how the side talks
    arguments: tuple[Words, ...] = Field((), max_length=8)  # what it says with an offer, in turn
    threat: Words | None = None
    secret: Secret | None = None  # shown to this side's player alone
    limit: PriceRange
    opening: PriceRange
    concession: ConcessionRange = (1.0, 1.0)
    aggression: ShareRange = (0.0, 0.0)
    stubbornness: ShareRange = (0.0, 0.0)
    creativity: ShareRange = (0.0, 0.0)
    risk_aversion: ShareRange = (0.0, 0.0)
    relationship: ShareRange = (0.0, 0.0)
    belief: ShareRange = (0.5, 0.5)


class Issue(Shape):
    """A term beside the price. A side's weight is what the whole run of options is worth to it, in money."""

    name: Label
    options: tuple[Label, ...] = Field(min_length=2, max_length=4)  # the buyer's favourite comes first
    usual: int = Field(0, ge=0)  # the option that the limits assume, counted from 0
    seller: PriceRange
    buyer: PriceRange

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.usual >= len(self.options):
            raise ValueError("usual: must be an option's number, counted from 0")
        if min(*self.seller, *self.buyer) < 0:
            raise ValueError("a weight must not be negative")
        return self

    def shift(self, option: int) -> float:
        """The share of a weight by which this option favours the seller, against the usual one."""
        return (option - self.usual) / (len(self.options) - 1)


class Event(Shape):
    name: Label
    effect: Shock


class Models(Shape):
    """Another model of the same endpoint, for a stage."""

    deliberate: str | None = Field(None, max_length=100)
    speak: str | None = Field(None, max_length=100)
    explain: str | None = Field(None, max_length=100)
    last_k: int = Field(6, ge=0, le=40)


class Scenario(Shape):
    id: Name
    name: Label
    keywords: tuple[Annotated[str, Field(min_length=2, max_length=30)], ...] = Field((), max_length=20)
    brief: Words = Field(default_factory=_blank)
    unit: Label = Field(default_factory=_blank)
    rules: Rules
    seller: Party
    buyer: Party
    seller_power: Share = 0.5
    discount: float = Field(0.9, gt=0, lt=1)
    # The valuation range that the prices are written for; a chat's own DCF result replaces it.
    valuation: PriceRange | None = None
    shocks: dict[Name, Event] = Field({}, max_length=12)
    strategies: dict[Name, Strategy] = Field({}, max_length=12)
    models: Models = Field(default_factory=Models)
    issues: tuple[Issue, ...] = Field((), max_length=4)

    @field_validator("rules", mode="wrap")
    @classmethod
    def _decimals_to_suit_the_range(cls, value: Any, handler: Callable[[Any], Rules]) -> Rules:
        rules = handler(value)
        if isinstance(value, dict) and "decimals" not in value and rules.span > 0:
            return replace(rules, decimals=_decimals(rules.span))
        return rules

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for field, reason in (*_rule_problems(self.rules), *self._price_problems()):
            raise ValueError(f"{field}: {reason}")
        return self

    def _price_problems(self) -> list[tuple[str, str]]:
        problems = []
        for side, party in enumerate(self.parties):
            for field in ("limit", "opening"):
                low, high = getattr(party, field)
                if low < self.rules.low or high > self.rules.high:
                    problems.append((f"{SIDES[side]}.{field}", "must lie between rules.low and rules.high"))
            if min(SIGN[side] * (opening - limit) for opening in party.opening for limit in party.limit) < 0:
                problems.append(
                    (f"{SIDES[side]}.opening", f"must not be {('below', 'above')[side]} the limit")
                )
        if self.valuation and self.valuation[0] == self.valuation[1]:
            problems.append(("valuation", "must be a range, [low, high]"))
        if self.valuation and self.issues:
            problems.append(("valuation", "cannot be used with issues, whose weights are fixed sums"))
        return problems

    @property
    def parties(self) -> tuple[Party, Party]:
        return self.seller, self.buyer

    @property
    def usual_terms(self) -> tuple[int, ...]:
        return tuple(issue.usual for issue in self.issues)

    def terms_text(self, terms: tuple[int, ...], lang: Lang) -> str:
        return lang.join(issue.options[n].of(lang) for issue, n in zip(self.issues, terms, strict=False))

    @property
    def limits_vary(self) -> bool:
        """Whether knowing the ranges that the limits are drawn from leaves the limits a secret."""
        return all(party.limit[1] - party.limit[0] >= _NARROW * self.rules.span for party in self.parties)

    def money(self, amount: float, lang: Lang) -> str:
        unit = self.unit.of(lang)
        return self.figure(amount) + (unit if unit in ("", "%") else f" {unit}")

    def figure(self, amount: float) -> str:
        return trimmed(amount, max(self.rules.decimals + 1, 1))

    def side_names(self, side: int) -> list[str]:
        """`seller`, `卖方`, and the party's own name."""
        name = self.parties[side].name
        return [SIDES[side], *_SIDE_WORDS[side], *filter(None, map(normalise, (name.zh, name.en)))]

    def side_named(self, word: str) -> int | None:
        wanted = normalise(word).strip()
        return next((n for n in (SELLER, BUYER) if wanted in (*self.side_names(n), "卖买"[n])), None)

    @property
    def names(self) -> set[str]:
        """What a person may call it."""
        return {normalise(name) for name in (self.id, self.name.zh, self.name.en, *self.keywords) if name}

    def playing(self, side: int, strategy: Strategy) -> "Scenario":
        party = self.parties[side].model_copy(update=strategy.model_dump(exclude_none=True))
        return self.model_copy(update={SIDES[side]: party})

    def revalued(self, low: float, high: float, unit: str) -> "Scenario":
        """With every price moved so that `valuation` becomes `low` to `high`."""
        if self.valuation is None:
            return self
        if not 0 < low <= high < 1e12:
            raise UserError("这个估值区间不能用来定价。", "That valuation range cannot set the prices.")
        middle, written = (low + high) / 2, sum(self.valuation) / 2
        # A very narrow range would leave nothing to bargain over, and a very wide one would pass zero.
        stretch = max(high - low, 0.02 * middle) / (self.valuation[1] - self.valuation[0])
        stretch = min(stretch, 0.95 * middle / max(written - self.rules.low, 1e-9))
        decimals = _decimals(self.rules.span * stretch)

        def moved(*prices: float) -> tuple[float, ...]:
            return tuple(round(middle + (price - written) * stretch, decimals) for price in prices)

        floor, ceiling = moved(self.rules.low, self.rules.high)
        parties = {
            name: party.model_copy(update={"limit": moved(*party.limit), "opening": moved(*party.opening)})
            for name, party in zip(SIDES, self.parties, strict=True)
        }
        rules = replace(self.rules, low=floor, high=ceiling, decimals=decimals)
        label = Words(zh=unit[:30], en=unit[:30])
        return self.model_copy(update={**parties, "rules": rules, "unit": label, "valuation": None})


def _rule_problems(rules: Rules) -> list[tuple[str, str]]:
    steps = rules.span * 10.0**rules.decimals
    checks: list[tuple[bool, str, str]] = [
        (rules.low < rules.high, "high", "must be above rules.low"),
        (steps >= 10, "decimals", "leaves fewer than 10 prices between low and high: raise it"),
        (
            steps <= MAX_PRICE_STEPS,
            "decimals",
            f"leaves over {MAX_PRICE_STEPS:,} prices: lower it (-3 is 1,000s)",
        ),
        (OFFER in rules.actions and ACCEPT in rules.actions, "actions", "must include OFFER and ACCEPT"),
        (rules.tension < rules.tension_limit, "tension", "must start below rules.tension_limit"),
        (rules.trust > rules.trust_limit, "trust", "must start above rules.trust_limit"),
        (rules.risk < rules.risk_limit, "risk", "must start below rules.risk_limit"),
    ]
    return [(f"rules.{field}", reason) for holds, field, reason in checks if not holds]


def sampler(scenario: Scenario, side: int) -> Callable[[Callable[[], float]], Profile]:
    """Draws a side's profile. A fixed trait takes its draw too, so that strategies share their luck."""
    party, rules = scenario.parties[side], scenario.rules
    ranges = [(low, high - low) for low, high in (getattr(party, trait) for trait in Profile._fields)]
    grid = 10.0**rules.decimals
    lowest, highest = party.limit

    def sample(draw: Callable[[], float]) -> Profile:
        traits = [low + width * draw() for low, width in ranges]
        limit = (traits[0] * grid + 0.5) // 1.0 / grid
        traits[0] = lowest if limit < lowest else highest if limit > highest else limit
        return tuple.__new__(Profile, traits)

    return sample
