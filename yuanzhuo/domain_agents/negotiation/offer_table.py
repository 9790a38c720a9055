"""Past offers, as people keep them: a row for each offer, a column for each side, or a typed dialogue."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from statistics import median
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import Figure, read_figure, with_decimal_points
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.domain_agents.negotiation.fitting import Series
from yuanzhuo.domain_agents.negotiation.state import BUYER, SELLER, SIDES
from yuanzhuo.domain_agents.negotiation.typed_dialogue import read_dialogue
from yuanzhuo.library.plaintext import decode
from yuanzhuo.library.tables import Cell, cell_text, read_sheets

MAX_OFFERS = 20_000
_DIALOGUE_BYTES = 256 * 1024

_PRICE = "price|offer|amount|报价|出价|价格|金额|价"
_SELLER = "seller|vendor|union|sell|卖方|卖家|工会|原始权益人"
_BUYER = "buyer|management|buy|买方|买家|厂方|基金管理人"
_HEADINGS = {
    "game": r"(?:game|session|negotiation|deal|run|case|trace|场次|谈判|局|项目|案例)"
    r"(?:id|no|number|编号|名称)?",
    "round": r"(?:round|turn|t|轮次|轮数|轮|回合|第几轮)(?:no|number)?",
    "step": r"step|move|步|步数|步骤",
    "side": r"side|party|actor|role|who|by|player|方|一方|角色|报价方|出价方|报价人|谈判方",
    "action": r"action|kind|动作|行动",
    "seller": rf"(?:{_SELLER})s?(?:{_PRICE}|ask|要价)?|ask|要价",
    "buyer": rf"(?:{_BUYER})s?(?:{_PRICE}|bid)?|bid|还价",
    "price": rf"(?:{_PRICE})(?:{_PRICE})?",
}
_NO_PRICE = re.compile(
    r"[-—–/]*|n/?a|#n/a|none|null|nan|无|(?:accept|reject|threaten)(?:ed|s)?|接受|拒绝|成交|施压"
)
_FOOTER = re.compile(
    r"(?:合计|总计|小计|平均|均值|备注|注|来源"
    r"|(?:grand |sub)?total|sum|average|mean|notes?|source)(?![a-z])"
)


class _Offer(NamedTuple):
    row: int
    game: str
    party: str
    time: float | None
    price: Figure | None  # None: the cell is empty


class Offers(NamedTuple):
    sides: dict[int, list[Series]]  # a series for each negotiation
    notes: tuple[Text, ...]  # what was skipped
    spoken: bool = False  # they were picked out of a dialogue


Names = Mapping[str, int]  # what scenarios call their sides, normalised


def read_offers(name: str, data: bytes, rounds: int | None = None, names: Names | None = None) -> Offers:
    """`rounds` is the negotiations' deadline, if known."""
    try:
        return _from_a_table(name, data, rounds, names or {})
    except UserError:
        is_text = (
            not name.lower().endswith((".xlsx", ".xlsm", ".xls", ".ods")) and len(data) <= _DIALOGUE_BYTES
        )
        if is_text and (found := _from_a_dialogue(name, decode(data), rounds, names or {})):
            return found
        raise


def _from_a_dialogue(name: str, text: str, rounds: int | None, names: Names) -> Offers | None:
    spoken, notes = read_dialogue(text)
    prices: dict[str, set[Decimal]] = {}
    for offer in spoken:
        prices.setdefault(offer.speaker, set()).add(offer.price.value)
    # Only its name, or the way that its price moves, shows which side a speaker is on.
    speakers = [speaker for speaker, made in prices.items() if len(made) > 1 or speaker in names]
    if len(spoken) < 3 or not speakers:
        return None
    if others := ", ".join(speaker for speaker in prices if speaker not in speakers)[:100]:
        notes += (Text(f"“{others}”只有一个价格，没有采用", f"Left out for naming only one price: {others}"),)
    offers = [
        _Offer(line, "", _party(speaker, names), None, price)
        for line, speaker, price in spoken
        if speaker in speakers
    ]
    return Offers(_by_side(name, offers, rounds), notes, spoken=True)


def _party(words: str, names: Names) -> str:
    return SIDES[names[words]] if words in names else words


def _from_a_table(name: str, data: bytes, rounds: int | None, names: Names) -> Offers:
    for sheet in read_sheets(name, data):
        rows = with_decimal_points(sheet.rows)
        for index, row in enumerate(rows[:50]):
            columns = _columns(row, names)
            # A title such as 卖方报价 is no header: figures must follow it.
            if (offers := _under_header(name, rows, index, columns, names)) is not None:
                made = [o._replace(party=_party(o.party, names)) for o in offers if o.price]
                return Offers(_by_side(name, made, rounds), (*_skipped(name, offers), *sheet.left_out))
    raise UserError(
        f"{name} 里找不到报价。表头需要“报价”一列（可加“轮次”“角色”“场次”），或者“卖方”“买方”各一列。"
        "对话则每句写成“卖方：我要140万”。",
        f"{name} holds no offers. It needs a `price` column (with `round`, `side` and `game` if you like), "
        "or a `seller` and a `buyer` column. In a dialogue, write each turn as `Seller: I want 140`.",
    )


def _columns(row: Sequence[Cell], names: Names) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, cell in enumerate(row):
        heading = normalise(cell_text(cell)[:60]).strip()
        if called := max((called for called in names if heading.startswith(called)), key=len, default=""):
            heading = SIDES[names[called]] + heading.removeprefix(called)
        heading = re.sub(r"[(\[/].*|[\W_]+?", "", heading, flags=re.DOTALL)
        if role := next((role for role, words in _HEADINGS.items() if re.fullmatch(words, heading)), None):
            found.setdefault(role, index)
    return found


def _skipped(name: str, offers: list[_Offer]) -> Iterator[Text]:
    if rows := list(dict.fromkeys(str(offer.row) for offer in offers if offer.price is None)):
        listed = ", ".join(rows[:10]) + "…" * (len(rows) > 10)
        yield Text(
            f"{name} 第 {listed} 行有空的报价，已跳过",
            f"{name} has an empty offer in row {listed}, which was skipped",
        )


def _under_header(
    name: str, rows: list[list[Cell]], index: int, columns: dict[str, int], names: Names
) -> list[_Offer] | None:
    priced: list[str] = [role for role in ("seller", "buyer") if role in columns] or ["price"]
    if priced[0] not in columns:
        return None
    following = next((row for row in rows[index + 1 :] if any(cell != "" for cell in row)), [])
    if len(_columns(following, names)) > len(columns):
        return None
    offers = list(_offers(name, rows, index, columns, priced))
    if len(offers) > MAX_OFFERS:
        raise UserError(f"{name} 超过 {MAX_OFFERS:,} 条报价。", f"{name} has over {MAX_OFFERS:,} offers.")
    return offers if any(offer.price for offer in offers) else None


def _offers(
    name: str, rows: list[list[Cell]], header: int, columns: dict[str, int], priced: list[str]
) -> Iterator[_Offer]:
    game, time = "", None
    for number, row in enumerate(rows[header + 1 :], header + 2):
        cells = {role: normalise(cell_text(row[index])).strip() for role, index in columns.items()}
        first = normalise(next((cell_text(cell) for cell in row if cell != ""), ""))
        if row == rows[header] or _FOOTER.match(first) or first.startswith("#"):
            continue
        is_a_round = re.fullmatch(r"\D{0,6}\d+\D{0,2}", cells.get("round") or cells.get("step") or "")
        if not (is_a_round or any(cells[role] for role in priced)) and sum(cell != "" for cell in row) < 2:
            continue
        if number == header + 2 and not any(
            re.search(r"\d", cell) or read_figure(cell) for cell in cells.values()
        ):
            continue  # a row of units
        # A merged or omitted cell means "as above".
        game = cells.get("game") or game
        if clock := cells.get("round") or cells.get("step"):
            count = _figure(name, number, re.sub(r"^(?:第|round|r)\s*|\s*(?:轮|回合|步)$", "", clock))
            time = float(count.value) if "round" in columns else float((count.value - 1) / 2)
        if re.match("accept|reject|threat|earn|接受|拒绝|成交|施压|威胁|对赌", cells.get("action", "")):
            continue
        for role in priced:
            party = cells.get("side", "").strip("*.:。 ") if role == "price" else role
            price = None if _NO_PRICE.fullmatch(cells[role]) else _figure(name, number, cells[role])
            yield _Offer(number, game, party, time, price)


def _figure(name: str, row: int, text: str) -> Figure:
    if (figure := read_figure(text)) is None:
        raise UserError(
            f"{name} 第 {row} 行的“{text[:30]}”不是数字。",
            f'{name}, row {row}: "{text[:30]}" is not a number.',
        )
    return figure


def _prices(offers: list[_Offer]) -> list[float]:
    """In one unit: among `95万`, a bare 93 and a bare 930000 both mean 93."""
    figures = [offer.price for offer in offers if offer.price]
    marked = [figure for figure in figures if figure.scale > 1 or figure.is_rate]
    if not marked:
        return [float(figure.value) for figure in figures]
    unit = Decimal("0.01") if marked[0].is_rate else Decimal(marked[0].scale)
    usual = abs(median(figure.value / unit for figure in marked))

    def price(figure: Figure) -> Decimal:
        if figure.scale > 1 or figure.is_rate:
            return figure.value / unit
        return min(
            figure.value, figure.value / unit, key=lambda v: abs(abs(v) - usual) / (abs(v) + usual or 1)
        )

    return [float(price(figure)) for figure in figures]


def _by_side(name: str, offers: list[_Offer], rounds: int | None) -> dict[int, list[Series]]:
    games: dict[str, dict[str, list[tuple[float, float]]]] = {}
    for offer, price in zip(offers, _prices(offers), strict=True):
        points = games.setdefault(offer.party, {}).setdefault(offer.game, [])
        time = len(points) if offer.time is None else offer.time
        points.append((time, price))
    if len(games) > 2:
        parties = ", ".join(party[:20] or "?" for party in list(games)[:5])
        raise UserError(f"{name} 里不止两方：{parties}", f"{name} names more than two sides: {parties}")
    sides: dict[int, list[Series]] = {}
    for party, by_game in games.items():
        series = [one for points in by_game.values() for one in _series(name, points, rounds)]
        side = _side(name, party, series)
        if side in sides:
            raise UserError(
                f"{name} 里分不清谁买谁卖，请把角色写成“卖方”和“买方”。",
                f"{name} does not show who sells and who buys. Call the sides seller and buyer.",
            )
        sides[side] = series
    return sides


def _series(name: str, points: list[tuple[float, float]], rounds: int | None) -> Iterator[Series]:
    """Rows may be in any order. Where rounds come round again, another negotiation has begun."""
    runs = [sorted(points)]
    if len({time for time, _ in points}) < len(points):
        runs = []
        for point in points:
            if not runs or point[0] < runs[-1][-1][0]:
                runs.append([])
            if runs[-1] and runs[-1][-1][0] == point[0] and runs[-1][-1] != point:
                raise UserError(
                    f"{name} 里同一轮有两个报价。请加一列“角色”或“场次”把它们分开。",
                    f"{name} has two prices in one round. Add a `side` or a `game` column.",
                )
            runs[-1].append(point)
    for run in runs:
        offers = [(time - run[0][0], price) for time, price in run]
        if rounds and offers[-1][0] > rounds:
            raise UserError(f"{name} 的轮次超过了 {rounds}。", f"{name} runs for more than {rounds} rounds.")
        yield Series(offers, rounds - 1 if rounds else None)


def _side(name: str, party: str, series: list[Series]) -> int:
    for side, words in ((SELLER, _SELLER), (BUYER, _BUYER)):
        if re.fullmatch(words, party):
            return side
    moves = [b[1] - a[1] for one in series for a, b in zip(one.offers, one.offers[1:], strict=False)]
    rises, falls = sum(move > 0 for move in moves), sum(move < 0 for move in moves)
    if not party and min(rises, falls) * 3 > len(moves):
        raise UserError(
            f"{name} 的价格忽高忽低，像是两方的报价混在一起。请加一列“角色”。",
            f"The prices in {name} go up and down, like two sides' offers mixed. Add a `side` column.",
        )
    return BUYER if rises > falls else SELLER
