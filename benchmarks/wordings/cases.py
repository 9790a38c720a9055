"""Two hundred requests as a deal team types them, model-written, with answers worked out here.

Nothing of the product is imported. `python benchmarks/wordings/cases.py` writes cases.jsonl, in which
the odd lines are for tuning and the even lines are held out. Amounts are in 万元 here, and yuan there.
"""

# ruff: noqa: E501
import json
from datetime import date
from pathlib import Path
from typing import Any

CASES: list[dict[str, Any]] = []


def grown(first: float, years: int, growth: float = 0) -> list[float]:
    return [first * (1 + growth / 100) ** n for n in range(years)]


def staged(first: float, *stages: tuple[int, float]) -> list[float]:
    """Each stage is its last year and its growth over the year before."""
    flows = [first]
    for last, growth in stages:
        while len(flows) < last:
            flows.append(flows[-1] * (1 + growth / 100))
    return flows


def plus(flows: list[float], year: int, amount: float) -> list[float]:
    return [flow + amount * (n == year) for n, flow in enumerate(flows, 1)]


def pv(flows: list[float], rate: float, end: float = 0, early: float = 0) -> float:
    factor = 1 + rate / 100
    return sum(flow / factor ** (n - early) for n, flow in enumerate(flows, 1)) + end / factor ** len(flows)


def root(timed: list[tuple[float, float]]) -> float:
    low, high = -0.9, 5.0
    for _ in range(200):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(a / (1 + middle) ** t for t, a in timed) > 0 else (low, middle)
    return low


def add(tool: str, say: str, figures: list[float] | None, **checks: bool) -> None:
    """`|` parts a message from its follow-up. With no figures and no checks, only a question is right."""
    case = {"say": say.split("|"), "tool": tool, "figures": [round(f, 8) for f in figures or []]}
    CASES.append(case | {"checks": checks, "half": "held_out" if len(CASES) % 2 else "tune"})


def dcf(say: str, value: float | None) -> None:
    add("dcf", say, None if value is None else [value * 1e4])


def irr(say: str, price: float, flows: list[float], end: float = 0) -> None:
    add("irr", say, [root([(0, -price), *enumerate(plus(flows, len(flows), end), 1)])])


def xirr(say: str, *flows: tuple[str, float]) -> None:
    days = [date.fromisoformat(day) for day, _ in flows]
    add("xirr", say, [root([((d - days[0]).days / 365, a) for d, (_, a) in zip(days, flows, strict=True)])])


def eligible(say: str, **checks: bool) -> None:
    add("eligibility", say, None, **checks)


# fmt: off
dcf("帮我算下估值，首年现金流5200万，每年涨2.5%，35年，折现率7%", pv(grown(5200, 35, 2.5), 7))
dcf("NOI 1.1亿 增长率3% 剩余年限28年 折现率7.25% 估值多少", pv(grown(11000, 28, 3), 7.25))
dcf("麻烦算一下苏州纳米城二期的估值：现金流6300万，增长2%，32年，折现率6.75%，谢谢", pv(grown(6300, 32, 2), 6.75))
dcf("临港智造园，年净现金流4500万，不增长，还剩25年，按6%折现，值多少钱", pv(grown(4500, 25), 6))
dcf("老师好，辛苦帮忙跑个DCF，现金流9000万，20年，折现率8%，残值3亿", pv(grown(9000, 20), 8, 30000))
dcf("每年净收益三千万，十五年，折现率百分之七，现值是多少", pv(grown(3000, 15), 7))
dcf("现金流7500w，g=2%，30年，wacc 6.8%，算个估值", pv(grown(7500, 30, 2), 6.8))
dcf("估值：首年1.2亿，年增1.5%，收益期22年，折现率8.2%，年中折现", pv(grown(12000, 22, 1.5), 8.2, early=0.5))
dcf("三个仓，每个仓一年净现金流2200万，增长2%，36年，折现率7.5%，一共值多少", pv(grown(6600, 36, 2), 7.5))
dcf("两栋楼现金流分别是3000万和4500万，30年，折现率6.5%，算下估值", pv(grown(7500, 30), 6.5))
dcf("A座现金流3000万，B座2500万，25年，折现率7%，合起来估值多少", pv(grown(5500, 25), 7))
dcf("4座电站，单座年现金流1500万，18年，折现率8%，帮我估值", pv(grown(6000, 18), 8))
dcf("现金流6000万，25年，折现率7%，第8年要换电梯花1200万，估值多少", pv(plus(grown(6000, 25), 8, -1200), 7))
dcf("算估值：现金流1亿，15年，折现率8%，第5年大修支出4000万，第10年大修支出5000万", pv(plus(plus(grown(10000, 15), 5, -4000), 10, -5000), 8))
dcf("现金流5000万，20年，折现率6%，第3年有一笔一次性补贴800万，算下估值", pv(plus(grown(5000, 20), 3, 800), 6))
dcf("现金流5000万，20年，折现率6%，第6年停业装修没有收入，估值多少", pv(plus(grown(5000, 20), 6, -5000), 6))
dcf("营收1.5亿，运营成本4000万，资本性支出600万，增长2%，30年，折现率7%，算估值", pv(grown(10400, 30, 2), 7))
dcf("租金收入8000万，成本占收入的25%，30年，折现率6.5%，估值多少", pv(grown(6000, 30), 6.5))
dcf("NOI 7000万，每年还要扣资本性支出350万，28年，折现率7%，帮我估值", pv(grown(6650, 28), 7))
dcf("收入1亿每年涨3%，成本3000万每年涨2%，20年，折现率7%，算下估值", pv(grown(10000, 20, 3), 7) - pv(grown(3000, 20, 2), 7))
dcf("NOI 5400万，资本化率4.5%，值多少", 5400 / 0.045)
dcf("按5.25%的cap rate，净运营收入8400万，估值是多少", 8400 / 0.0525)
dcf("现金流8000万，30年，折现率6.5%，我们只占60%股权，我们这部分值多少", pv(grown(4800, 30), 6.5))
dcf("满租现金流1亿，出租率按85%算，30年，折现率7%，估值多少", pv(grown(8500, 30), 7))
dcf("现金流6000万打八折，20年，折现率7%，算估值", pv(grown(4800, 20), 7))
dcf("现金流9000万，每年递减3%，12年，折现率8%，估值多少", pv(grown(9000, 12, -3), 8))
dcf("首年现金流4000万，前5年增长4%，之后2%，共30年，折现率7%，算估值", pv(staged(4000, (5, 4), (30, 2)), 7))
dcf("前3年每年2000万，之后每年5000万，一共20年，折现率7%，估值多少", pv([2000] * 3 + [5000] * 17, 7))
dcf("头两年免租，第三年起每年6000万，总共20年，折现率6%，算下估值", pv([0, 0] + [6000] * 18, 6))
dcf("月租金净收入400万，15年，折现率6.5%，帮我估个值", pv(grown(4800, 15), 6.5))
dcf("去年NOI是5000万，以后每年增长3%，25年，折现率7%，估值多少", pv(grown(5150, 25, 3), 7))
dcf("现金流8000万，土地40年已经用了12年，折现率7%，算估值", pv(grown(8000, 28), 7))
dcf("特许经营期30年，还剩17年，年现金流2.4亿，折现率8.5%，估值多少", pv(grown(24000, 17), 8.5))
dcf("现金流7000万，2027年到2046年，折现率国债1.9%+450bp，算估值", pv(grown(7000, 20), 6.4))
dcf("现金流8000万，30年，折现率不是6%是7%，算下估值", pv(grown(8000, 30), 7))
dcf("现金流8000万，30年，折现率6%到7%之间，估值多少", None)
dcf("现金流大概七八千万，30年，折现率6.5%，估值多少", None)
dcf("税前现金流1亿，所得税25%，20年，折现率7%，按税后算估值", pv(grown(7500, 20), 7))
dcf("现金流8000万，其中1000万是补贴要剔除，20年，折现率6%，算估值", pv(grown(7000, 20), 6))
dcf("现金流8000万，20年，折现率6%，后十年减半，估值多少", pv([8000] * 10 + [4000] * 10, 6))
dcf("现金流6000万，20年，折现率6%，不考虑残值，算一下估值", pv(grown(6000, 20), 6))
dcf("现金流6000万，20年，折现率6%，还有3亿贷款要扣掉，股权值多少", pv(grown(6000, 20), 6) - 30000)
dcf("现金流5500万，增长2%，33年，折现率7%，建筑面积12万平米，估值和单价多少", pv(grown(5500, 33, 2), 7))
dcf("可租面积10万平，租金每平每月60元，20年，折现率7%，算估值", pv(grown(7200, 20), 7))
dcf("现金流3000万，租金每3年递增6%，12年，折现率7%，估值多少", pv([3000 * 1.06 ** (n // 3) for n in range(12)], 7))
dcf("未来五年现金流3000万、3200万、3500万、3600万、3800万，第5年末卖6亿，折现率8%，算现值", pv([3000, 3200, 3500, 3600, 3800], 8, 60000))
dcf("现金流8000万，20年，折现率6%，租金是每年年初收的，算估值", pv(grown(8000, 20), 6, early=1))
dcf("现金流8000万，20年，折现率6%，不要按年中折现，估值多少", pv(grown(8000, 20), 6))
dcf("明天上会要用，急，现金流4800万，增长2%，27年，折现率7.1%，帮忙算下估值", pv(grown(4800, 27, 2), 7.1))
dcf("无锡那个物流园，现金流3600万，增长2.5%，38年，折现率7.75%，估值多少啊", pv(grown(3600, 38, 2.5), 7.75))
dcf("What's the DCF value of 60m a year growing 2% for 25 years at a 7% discount rate?", pv(grown(6000, 25, 2), 7))
dcf("Please value Riverside Logistics Park: NOI 45m, growth 3%, 30 years, discount rate 7.5%. Thanks!", pv(grown(4500, 30, 3), 7.5))
dcf("Two towers, each with a cash flow of 30m, 20 years, discount rate 6%. What is the value?", pv(grown(6000, 20), 6))
dcf("Cash flow 80m, 20 years, discount rate 6%, with a 25m overhaul in year 12. Value?", pv(plus(grown(8000, 20), 12, -2500), 6))
dcf("Revenue 120m, opex 35m, capex 5m, 30 years, discount rate 7%, what's it worth?", pv(grown(8000, 30), 7))
dcf("Cash flow 50m for 20 years, discount rate 7%, but the anchor tenant leaves halfway. Value?", None)
dcf("现金流8000万，20年，折现率6%，每5年大修一次每次2000万，最后一年不修，算估值", pv(plus(plus(plus(grown(8000, 20), 5, -2000), 10, -2000), 15, -2000), 6))
dcf("现金流1.3亿，比去年少了10%，15年，折现率8%，估值多少", pv(grown(13000, 15), 8))
dcf("/calc dcf cash_flow=6500万 growth=1.5% years=26 rate=7.2% terminal=2亿", pv(grown(6500, 26, 1.5), 7.2, 20000))
dcf("現金流６，０００萬，增長２％，２５年，折現率７％，幫我算估值", pv(grown(6000, 25, 2), 7))

B = "帮我算估值：首年现金流6000万，增长2%，25年，折现率7%|"
FLOWS = grown(6000, 25, 2)
dcf(B + "现金流下降15%呢", pv(FLOWS, 7) * 0.85)
dcf(B + "现金流打八五折", pv(FLOWS, 7) * 0.85)
dcf(B + "如果现金流上浮5%", pv(FLOWS, 7) * 1.05)
dcf(B + "现金流少500万呢", pv(grown(5500, 25, 2), 7))
dcf(B + "现金流减半呢", pv(FLOWS, 7) / 2)
dcf(B + "现金流每年下降1%呢", pv(grown(6000, 25, -1), 7))
dcf(B + "折现率降25个bp", pv(FLOWS, 6.75))
dcf(B + "折现率提高到7.5%", pv(FLOWS, 7.5))
dcf(B + "折现率从7%调到6.5%看看", pv(FLOWS, 6.5))
dcf(B + "增长率降一个点", pv(grown(6000, 25, 1), 7))
dcf(B + "年限缩短5年", pv(FLOWS[:20], 7))
dcf(B + "只剩18年的话呢", pv(FLOWS[:18], 7))
dcf(B + "我们模型里用的是年中折现", pv(FLOWS, 7, early=0.5))
dcf(B + "加上残值2亿", pv(FLOWS, 7, 20000))
dcf(B + "第12年再加一笔大修2500万", pv(plus(FLOWS, 12, -2500), 7))
dcf(B + "不增长的话是多少", pv(grown(6000, 25), 7))
dcf(B + "出租率掉到80%呢", None)
dcf(B + "前三年现金流打七折", pv([f * (0.7 if n < 3 else 1) for n, f in enumerate(FLOWS)], 7))
dcf(B + "折现率8%，增长3%", pv(grown(6000, 25, 3), 8))
dcf(B + "折现率别用7%了，用7.5%", pv(FLOWS, 7.5))
dcf(B + "现金流下降10%呢|折现率再加50bp", pv(FLOWS, 7.5) * 0.9)
dcf(B + "现金流下降10%呢|现金流下降20%呢", pv(FLOWS, 7) * 0.8)
dcf(B + "10年后不再增长", pv(staged(6000, (10, 2), (25, 0)), 7))
dcf(B + "晚两年才开始有现金流呢", None)
dcf(B + "增长率减半", pv(grown(6000, 25, 1), 7))
dcf(B + "现金流翻倍呢", pv(FLOWS, 7) * 2)
dcf(B + "what if the cash flow falls 10%?", pv(FLOWS, 7) * 0.9)
dcf(B + "try a discount rate of 8%", pv(FLOWS, 8))
dcf("帮我算估值，现金流5000万，20年|6.5%", pv(grown(5000, 20), 6.5))
dcf("收入1亿，运营成本3000万，20年，折现率7%，算估值|收入下降10%呢", pv(grown(6000, 20), 7))

irr("12亿买入，每年现金流1.1亿，20年，IRR多少", 120000, grown(11000, 20))
irr("投资8亿，每年分红4500万，6年后9.5亿卖出，算下IRR", 80000, grown(4500, 6), 95000)
irr("投5亿，每年分3000万，4年后亏5000万退出，IRR是多少", 50000, grown(3000, 4), 45000)
irr("买入价20亿，每年分红1亿，5年后赚3亿卖掉，IRR多少", 200000, grown(10000, 5), 230000)
irr("投资10亿，每年分红5500万，7年后按原价退出，IRR多少", 100000, grown(5500, 7), 100000)
irr("投资10亿，每年分红6000万，5年后打九折卖出，IRR多少", 100000, grown(6000, 5), 90000)
irr("投资6亿，每年分红3000万，5年后溢价20%退出，算IRR", 60000, grown(3000, 5), 72000)
irr("渝遂高速，收购价45亿，首年现金流4.8亿，增长3%，剩余13年，内部收益率多少", 450000, grown(48000, 13, 3))
irr("IRR算一下：-5000 1200 1500 1800 2100", 5000, [1200, 1500, 1800, 2100])
irr("投入2000万，4年后收回3100万，IRR多少", 2000, [0] * 4, 3100)
irr("总投资10亿，其中贷款4亿不用管，每年现金流9000万，20年，全投资IRR多少", 100000, grown(9000, 20))
irr("先投6亿，第2年再追加2亿，每年现金流1亿，15年，IRR多少", 60000, plus(grown(10000, 15), 2, -20000))
irr("买价15亿，另付税费6000万，每年现金流1.3亿，20年，IRR多少", 156000, grown(13000, 20))
irr("投资10亿，前两年没有分红，之后每年1.5亿，共12年，IRR多少", 100000, [0, 0] + [15000] * 10)
irr("投资9亿，每年收入1.4亿，运营成本4000万，15年，算IRR", 90000, grown(10000, 15))
irr("投资10亿，年分红率6%，5年后11亿卖出，IRR多少", 100000, grown(6000, 5), 110000)
irr("Buy at 900m, receive 70m a year, sell for 1bn after 6 years. What's the IRR?", 90000, grown(7000, 6), 100000)
irr("Invest 500m, 30m a year, exit after 5 years at a loss of 50m. IRR?", 50000, grown(3000, 5), 45000)
irr(B + "9亿买的话IRR是多少", 90000, FLOWS)
irr("买入价30亿，每年现金流3.2亿，14年，算IRR|买入价便宜10%呢", 270000, grown(32000, 14))
irr("买入价30亿，每年现金流3.2亿，14年，算IRR|价格砍掉2亿呢", 280000, grown(32000, 14))
irr("投资10亿，每年分红5000万，5年后12亿卖出，IRR多少|改成7年后卖出", 100000, grown(5000, 7), 120000)
xirr("算下XIRR：2023-03-01 -1000，2024-03-01 60，2025-06-30 1100", ("2023-03-01", -1000), ("2024-03-01", 60), ("2025-06-30", 1100))
xirr("2024年1月5日买入100万，2024年9月10日分红4万，2025年8月1日卖出108万，年化收益率多少", ("2024-01-05", -100), ("2024-09-10", 4), ("2025-08-01", 108))
xirr("2023/6/1投入500万，2024/2/1又补仓200万，2025/6/1全部卖出790万，算XIRR", ("2023-06-01", -500), ("2024-02-01", -200), ("2025-06-01", 790))
xirr("2024-01-10买入200万，2025-01-10亏了15万卖出，年化收益率是多少", ("2024-01-10", -200), ("2025-01-10", 185))

add("yield", "可供分配金额2.1亿，市值48亿，分派率多少", [2.1 / 48])
add("yield", "中金普洛斯现价3.62，每份分红0.18元，分派率是多少", [0.18 / 3.62])
add("yield", "每10份派2.4元，股价5.1元，算下分派率", [0.24 / 5.1])
add("yield", "全年可供分配1.6亿，8亿份，价格4.2元，分派率多少", [1.6 / 8 / 4.2])
add("yield", "评估值14亿，2027年可供分配5600万，2028年5900万，国债1.9%，分派率达标吗", [0.04, 0.59 / 14, 0.034])
add("yield", "产业园，估值12亿，未来两年可供分配4300万和4500万，国债1.8%，分派率够不够", [0.43 / 12, 0.45 / 12, 0.033])
add("yield", "可供分配2亿，只分90%，市值40亿，分派率多少", [1.8 / 40])
add("yield", "每季度每份分0.06元，价格4.8元，一年的分派率多少", [0.05])
add("yield", "可供分配3亿，含一次性收入5000万要扣掉，市值50亿，分派率多少", [0.05])
add("yield", "本年累计可供分配1.2亿，181天，市值45亿，年化分派率多少", [1.2 / 45 / 181 * 365])
add("yield", "每份分红0.3元，价格6元，分派率多少|价格跌10%呢", [0.3 / 5.4])
add("yield", "每份分红0.3元，价格6元，分派率多少|价格涨到6.6呢", [0.3 / 6.6])
add("yield", "Distribution per unit 0.21, price 4.2, what's the yield?", [0.05])
add("yield", "可供分配1.5亿，市值比30亿的发行规模涨了两成，分派率多少", [1.5 / 36])
add("pnav", "市价4.35，每份净值3.9，P/NAV多少", [4.35 / 3.9])
add("pnav", "华夏越秀 收盘价6.1元 净资产19.5亿 3亿份 折溢价多少", [6.1 / 6.5])
add("pnav", "市值36亿，净资产30亿，溢价多少", [1.2])
add("pnav", "价格5元，净值4.6，但净值里还没扣0.2元的分红，P/NAV多少", [5 / 4.4])
add("pnav", "市价4元，每份净值5元，P/NAV多少|净值下调8%呢", [4 / 4.6])
add("pnav", "It trades at 7.2 and NAV per unit is 8. What's the P/NAV?", [0.9])
add("leverage", "总资产56亿，净资产44亿，杠杆多少", [56 / 44])
add("leverage", "净资产30亿，负债9亿，杠杆率超了吗", [1.3])
add("leverage", "总资产50亿，净资产42亿，再借6亿的话杠杆多少", [56 / 42])
add("leverage", "总资产60亿，负债12亿，不含3亿股东借款，全算上杠杆多少", [60 / 45])
add("leverage", "总资产50亿，净资产40亿，杠杆多少|净资产减少4亿呢", None)
add("leverage", "Total assets 6.6bn, net assets 5bn. What's the leverage?", [1.32])
add("distributable", "净利润2800万，折旧摊销6100万，利息400万，所得税100万，资本性支出700万，算可供分配金额", [8700e4])
add("distributable", "净亏损500万，折旧7000万，利息0，所得税0，预留600万，可供分配金额是多少", [5900e4])
add("distributable", "净利润3000万，折旧5000万，摊销400万，利息200万，所得税0，算下可供分配金额", [8600e4])
add("distributable", "净利润3000万，其中公允价值变动收益800万，折旧5000万，利息0，所得税0，算可供分配金额", [7200e4])
add("offering", "发售8亿份，原始权益人认购34%，锁定期怎么分，帮我算下", [0.34], sponsor=True)
add("offering", "总份额5亿份，原始权益人9000万份，其他战配2亿份，网下1.5亿份，核对下发售结构", [0.18], sponsor=False, offline=True)
add("offering", "高速公路，总份额5亿份，原始权益人51%，发行价8元，可供分配3.6亿、3.7亿，国债1.8%，核对下发售方案", None, sponsor=True, **{"yield": False})
add("offering", "定向扩募，发售4000万份，原始权益人20%，发行价4元，投资人12人，核对下发售方案", None, investors=True)
add("offering", "总份额10亿份，原始权益人2.5亿份，其中1亿份是无关第三方代持的，核对下战配比例", None, sponsor=False)
add("offering", "总份额6亿份，原始权益人不到20%，核对发售结构", None, sponsor=False)

E = "，符合发行条件吗"
eligible("产业园，评估值13亿，已运营6年，权属清晰，无抵押，手续齐全" + E, size=True, track_record=True, title=True, unencumbered=True, permits=True)
eligible("保租房，估值8.5亿，运营4年，分派率3.9%、4.0%，国债1.8%" + E, size=True, track_record=True, **{"yield": True})
eligible("仓储物流，评估值9.2亿，运营2年" + E, size=False, track_record=False)
eligible("高速公路，评估值46亿，通车11年，IRR 5.6%，国债1.9%，能不能发", size=True, track_record=True, irr=True)
eligible("产业园，评估值12亿，前年才开业，土地还剩41年" + E, track_record=False)
eligible("购物中心，评估值20亿，2015年开业，能不能发REITs", size=True, track_record=True)
eligible("厂房，评估值11亿，计划运营20年" + E, track_record=False)
eligible("产业园，评估值11亿，运营不到3年" + E, track_record=False)
eligible("产业园，评估值15亿，一期运营6年，二期刚投运" + E, track_record=False)
eligible("仓库，评估值12亿，运营快3年了" + E, track_record=False)
eligible("三个仓库评估值分别为4亿、3.5亿和3.8亿，运营5年" + E, size=True)
eligible("两个园区，每个评估值6亿，都运营5年了" + E, size=True)
eligible("产业园，评估值不到10亿，运营5年" + E, size=False)
eligible("产业园，评估值12亿，但入池的只有一半，运营5年" + E, size=False)
eligible("写字楼，老板希望估值做到12亿，评估机构只给9亿，运营8年" + E, size=False)
eligible("不是保租房，是普通产业园，评估值8.5亿，运营5年" + E, size=False)
eligible("产业园，评估值13亿，运营5年，除环评外手续齐全" + E, permits=False)
eligible("产业园，评估值13亿，运营5年，手续基本齐全" + E, permits=False)
eligible("产业园，评估值13亿，运营5年，手续齐全，就差竣工备案" + E, permits=False)
eligible("产业园，评估值13亿，运营5年，预计年底手续齐备" + E, permits=False)
eligible("产业园，评估值13亿，运营5年，对方说权属清晰" + E, title=False)
eligible("产业园，评估值13亿，运营5年，权属清晰，不过律师还没看过" + E, title=False)
eligible("产业园，评估值13亿，运营5年，谈不上权属清晰" + E, title=False)
eligible("产业园，评估值13亿，运营5年，权属清晰，有两栋楼没办证" + E, title=False)
eligible("物流园，评估值13亿，运营5年，房子没有抵押，收费权质押给银行了" + E, unencumbered=False)
eligible("物流园，评估值13亿，运营5年，有抵押，银行同意的话可以解除" + E, unencumbered=False)
eligible("物流园，评估值13亿，运营5年，有抵押，发行后可以解除" + E, unencumbered=True)
eligible("物流园，评估值13亿，运营5年，应该没有抵押吧" + E, unencumbered=False)
eligible("物流园，评估值13亿，运营5年，无抵押，但被法院查封了" + E, unencumbered=False)
eligible("园区，评估值13亿，运营5年，如果管委会批了就无转让限制" + E, transferable=False)
eligible("园区，评估值13亿，运营5年，无转让限制，原始权益人无重大违法违规" + E, transferable=True, clean_record=True)
eligible("园区，评估值13亿，运营5年，无重大违法违规，去年被证监局立案那次不算的话" + E, clean_record=False)
eligible("园区，评估值13亿，运营5年，近三年净利润1200万、1500万、1800万" + E, earnings=True)
eligible("园区，评估值13亿，运营5年，今年净利润500万，前两年各亏2000万" + E, earnings=False)
eligible("园区，评估值13亿，分派率4.2%、4.3%，不过是靠差额补足撑起来的，国债1.8%" + E, **{"yield": False})
eligible("污水处理厂，评估值12亿，运营9年，分派率9%、9%，国债1.8%" + E, **{"yield": False, "irr": False})
eligible("我们有个苏州的产业园，建筑面积18万平，出租率91%，2019年投运，评估值14亿，土地抵押给了工行，消防验收还没办，能不能发？", size=True, track_record=True, unencumbered=False, permits=False)
eligible("项目是成都的一个购物中心，今年3月刚开业，估值25亿，产权清晰，目前有银行抵押贷款，能不能发公募REITs？", track_record=False, unencumbered=False)
eligible("产业园，评估值13亿，运营5年，权属清晰，无抵押，以上都是卖方口头说的" + E, title=False, unencumbered=False)
eligible("物流园，评估值13亿，运营5年，有抵押" + E + "|抵押发行后会解除", unencumbered=True)
eligible("物流园，评估值13亿，运营5年，权属清晰" + E + "|权属其实还有点争议", title=False)
eligible("物流园，评估值13亿，运营5年" + E + "|手续齐全，消防的除外", permits=False)
eligible("Logistics park, appraised at 1.4bn, operating for 6 years, clear title, no mortgage. Is it eligible?", size=True, track_record=True, title=True, unencumbered=True)
eligible("Warehouse, appraised at 1.2bn, operating for 5 years, permits are complete except fire safety. Is it eligible?", permits=False)
eligible("Office, appraised at 2bn, opened last year, 35 years left on the land. Does it qualify?", track_record=False)
eligible("Mall, appraised at 3bn, operating for 8 years, the seller claims clear title. Is it eligible?", title=False)
eligible("产业园，评估值13亿，运营5年，原始权益人认购20%，其中一半打算找外部机构" + E, sponsor=False)
eligible("养老社区，评估值8亿，运营3年，原始权益人认购34%，分配比例95%" + E, size=True, track_record=True, sponsor=True, payout=True)
# fmt: on

if __name__ == "__main__":
    lines = [json.dumps(case, ensure_ascii=False) + "\n" for case in CASES]
    Path(__file__).with_name("cases.jsonl").write_text("".join(lines), encoding="utf-8")
