"""Made-up filings in the exchanges' templates, as text with a form feed between pages."""

from decimal import Decimal

from yuanzhuo.domain_agents.reits.funds.periods import Period

UNITS = 500_000_000


def report_text(
    code="508056", period="2023Q3", name="中金普洛斯REIT", revenue=90_000_000, nav="3.6000", operations=""
):
    """Net profit is a tenth of `revenue`, and the distributable amount half."""
    when, revenue = Period.parse(period), Decimal(revenue)
    kind = {3: f"第{when.month // 3}季度", 6: "中期", 12: "年度"}[when.months]
    profit, amount, net = revenue / 10, revenue / 2, Decimal(nav) * UNITS
    so_far = amount * when.month / when.months
    balance = f"""期末基金总资产 {net * Decimal("1.2"):,.2f}
期末基金净资产 {net:,.2f}
期末基金总资产与净资产的比例（%） 120.00
3.2 其他财务指标
期末基金份额净值 {nav}
"""
    return f"""示例封闭式基础设施证券投资基金
{when.year}年{kind}报告
{when.end:%Y年%m月%d日}
基金管理人：示例基金管理有限公司
\f§1 重要提示
本报告期自{when.start:%Y年%m月%d日}起至{when.end:%Y年%m月%d日}止。
§2 基金产品概况
基金简称 {name}
基金主代码 {code}
基金合同生效日 2021年6月7日
报告期末基金份额总额 {UNITS:,.2f}份
基础设施项目名称：甲{code[-2:]}号园
基础设施项目类型 仓储物流
基础设施项目名称：乙{code[-2:]}号园
基础设施项目类型 仓储物流
\f§3 主要财务指标
单位：人民币元
主要财务指标 报告期（{when.year}年）
本期收入 {revenue:,.2f}
本期净利润 {profit:,.2f}
本期经营活动产生的现金流
量净额
{revenue * Decimal("0.6"):,.2f}
{balance * (when.months > 3)}3.3.1 本报告期的可供分配金额
期间 可供分配金额 单位可供分配金额 备注
本期 {amount:,.2f} {amount / UNITS:.4f} -
本年累计 {so_far:,.2f} {so_far / UNITS:.4f} -
3.3.2 本报告期的实际分配金额
无。
\f3.3.3 本期可供分配金额计算过程
单位：人民币元
项目 金额 备注
本期合并净利润 {profit:,.2f}
本期折旧和摊销 {amount:,.2f}
本期息税折旧及摊销前利润 {profit + amount:,.2f}
调减项
1 .应收和应付项目的变动 {-profit:,.2f}
本期可供分配金额 {amount:,.2f}
§4 基础设施项目运营情况
4.1 运营情况的整体说明
{operations}
4.2 财务信息
略。
"""


def report(code="508056", period="2023Q3", **more):
    """For `file=`."""
    return f"{code}_{period}.txt", report_text(code, period, **more).encode()
