"""What the panel can do in a chat. Each area here lists its own `FEATURES`."""

from collections.abc import Collection
from importlib import import_module

from yuanzhuo.core.errors import UserError
from yuanzhuo.handlers.turn.feature import Feature
from yuanzhuo.handlers.turn.turn import Turn

# In the order of /help and of the menu.
_AREAS = (
    "asking",
    "why",
    "reits",
    "files",
    "deal",
    "coordinator",
    "skills",
    "story",
    "negotiation",
    "mcp_tools",
    "admin",
    "help",
)


def shipped_features() -> list[Feature[Turn]]:
    return [feature for area in _AREAS for feature in import_module(f"{__name__}.{area}").FEATURES]


def features_of(listed: Collection[str] | None) -> list[Feature[Turn]]:
    """What every panel has, and what this one's panel.yaml lists. With no list, everything."""
    features = shipped_features()
    known = {feature.listed_as for feature in features} - {""}
    if unknown := sorted(set(listed or ()) - known):
        raise UserError(f"panel.yaml lists the feature {unknown[0]}; there are: {', '.join(sorted(known))}.")
    return [each for each in features if listed is None or each.listed_as in ("", *listed)]
