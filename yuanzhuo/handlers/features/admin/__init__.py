"""What admins and owners do to a chat."""

from yuanzhuo.handlers.features.admin import (
    access,
    blacklist,
    forget,
    lessons,
    missed,
    muting,
    private,
    set_and_log,
    settings_panel,
    stats,
    usage,
)

FEATURES = (
    usage.FEATURE,
    stats.FEATURE,
    settings_panel.FEATURE,
    muting.FEATURE,
    set_and_log.FEATURE,
    blacklist.FEATURE,
    lessons.FEATURE,
    missed.FEATURE,
    access.FEATURE,
    private.FEATURE,
    forget.FEATURE,
)
