"""What the panel can do in a chat. Each module or package here exposes one `FEATURE`."""

from importlib import import_module

from yuanzhuo.handlers.turn.feature import Feature

# The order of /help and of the menu, and the order in which intercepts see a message.
_SHIPPED = (
    *(
        "asking",
        "why",
        "reits.calc",
        "files.library_commands",
        "deal.export",
        "coordinator",
        "skills",
        "files",
    ),
    *("coordinator", "skills", "files", "story", "negotiation"),
    *("admin.usage", "admin.stats", "admin.settings_panel", "admin.set_and_log", "admin.blacklist"),
    *("admin.lessons", "admin.access", "admin.forget", "help"),
)


def shipped_features() -> list[Feature]:
    return [import_module(f"{__name__}.{name}").FEATURE for name in _SHIPPED]
