"""What the panel can do in a chat. Each area here lists its own `FEATURES`."""

from collections.abc import Collection
from importlib import import_module

from yuanzhuo.config.roster import Roster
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


def listed_by(roster: Roster) -> Collection[str]:
    """The names in a panel's `features`. With no list, it has those whose agents are all on the panel."""
    if roster.panel.features is not None:
        return roster.panel.features
    named = [feature for feature in shipped_features() if feature.listed_as]
    lacking = {f.listed_as for f in named for each in f.listeners if each.agent not in roster.agents}
    return {feature.listed_as for feature in named} - lacking


def features_of(roster: Roster) -> list[Feature[Turn]]:
    """What every panel has, and what this one lists."""
    features, listed = shipped_features(), listed_by(roster)
    known = {feature.listed_as for feature in features} - {""}
    if unknown := sorted(set(listed) - known):
        raise UserError(f"panel.yaml lists the feature {unknown[0]}; there are: {', '.join(sorted(known))}.")
    return [each for each in features if each.listed_as in ("", *listed)]
