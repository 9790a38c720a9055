"""The work of a panel on public REITs."""

from yuanzhuo.handlers.features.reits import calc, workbook

FEATURES = (
    workbook.FEATURE,
    calc.FEATURE,
)
