"""The papers to ask for in due diligence, by article of AMAC's guideline."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from yuanzhuo.core.language import Text, normalise

GUIDELINE = Text(
    "中国证券投资基金业协会《公开募集不动产投资信托基金（REITs）尽职调查工作指引（试行）》",
    "AMAC's due-diligence guideline for public REITs",
)


class Asset(NamedTuple):
    name: Text
    words: str
    tags: tuple[str, ...]  # an item is asked for if it has one of these, or none at all


ASSETS = {
    "housing": Asset(
        Text("租赁住房", "rental housing"),
        "租赁住房|保租房|保障房|公租房|公寓|housing",
        ("rental", "housing"),
    ),
    "logistics": Asset(
        Text("仓储物流", "logistics"), "仓[储库]|物流|logistics|warehouse", ("rental", "logistics")
    ),
    "park": Asset(Text("产业园区", "industrial park"), "产业园|(?<!物流)园区|厂房|park", ("rental", "park")),
    "retail": Asset(
        Text("商业零售", "retail"), "购物中心|商场|奥莱|奥特莱斯|消费|零售|retail|mall", ("rental", "retail")
    ),
    "office": Asset(Text("办公", "office"), "写字楼|办公|office", ("rental", "office")),
    "hotel": Asset(Text("酒店", "hotel"), "酒店|hotel", ("hotel",)),
    "data_centre": Asset(
        Text("数据中心", "data centre"), "数据中心|idc|data[ _]cent", ("fee", "data_centre")
    ),
    "toll": Asset(Text("收费公路", "toll road"), "高速|公路|大桥|隧道|toll|expressway", ("fee", "toll")),
    "energy": Asset(
        Text("能源", "energy"), "能源|[发风水]电|光伏|电[站厂]|energy|power|solar|wind", ("fee", "energy")
    ),
    "utility": Asset(
        Text("市政环保", "utility"),
        "市政|环保|污水|水务|供[水热气]|垃圾|utility|water|waste",
        ("fee", "utility"),
    ),
}


class Item(NamedTuple):
    section: str
    source: str  # who is asked for it
    article: str
    text: str
    special: bool  # asked only of this kind of asset


def assets_in(text: str) -> list[str]:
    said = normalise(text)
    return [key for key, asset in ASSETS.items() if re.search(asset.words, said)]


@cache
def _sections() -> list[dict[str, object]]:
    source = files("yuanzhuo.domain_agents.reits.filing") / "request_list.yaml"
    return list(yaml.safe_load(source.read_text("utf-8")))


def items_for(assets: list[str]) -> list[Item]:
    tags = {tag for key in assets for tag in ASSETS[key].tags}
    found = []
    for section in _sections():
        rows = section["items"]
        assert isinstance(rows, list)
        for article, text, *only in (row.split(" | ") for row in rows):
            if not only or tags & set(only[0].split()):
                found.append(Item(str(section["section"]), str(section["from"]), article, text, bool(only)))
    return found
