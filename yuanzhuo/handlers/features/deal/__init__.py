"""What a team keeps and hands on."""

from yuanzhuo.handlers.features.deal import export

FEATURES = (export.FEATURE,)
