"""The work of a panel on public REITs."""

from yuanzhuo.handlers.features.reits import calc, filing, funds, workbook

FEATURES = (
    funds.FEATURE,
    workbook.FEATURE,
    calc.FEATURE,
    filing.FEATURE,
)
