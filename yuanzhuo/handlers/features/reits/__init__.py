"""The work of a panel on public REITs."""

from yuanzhuo.handlers.features.reits import calc, funds, workbook

FEATURES = (
    funds.FEATURE,
    workbook.FEATURE,
    calc.FEATURE,
)
