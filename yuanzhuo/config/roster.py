"""Loading folders of profiles into the roster of a panel."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from yuanzhuo.config.profiles import PanelFile, Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise

DATA = Path(__file__).parent / "data"
COORDINATOR = "coordinator"

Shape = TypeVar("Shape", bound=BaseModel)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True, eq=False)
class Roster:
    agents: Mapping[str, Profile]
    panel: PanelFile

    def find(self, name: str) -> Profile | None:
        """The agent with this id, name or alias, however it is typed."""
        wanted = _name_key(name)
        return next((p for p in self.agents.values() if wanted in map(_name_key, p.names)), None)

    def plus(self, profiles: Iterable[Profile]) -> "Roster":
        return replace(self, agents={**self.agents, **{profile.id: profile for profile in profiles}})

    @property
    def experts(self) -> list[Profile]:
        return [profile for profile in self.agents.values() if profile.kind == "expert"]


def _name_key(name: str) -> str:
    return normalise(name).strip().replace("-", "_").replace(" ", "_")


def first_problem(error: ValidationError) -> str:
    """`field: reason`, without the value, which may be a secret."""
    problem = error.errors()[0]
    reason = problem["msg"].removeprefix("Value error, ")
    return f"{'.'.join(map(str, problem['loc']))}: {reason}" if problem["loc"] else reason


def parse_yaml(source: str | bytes, shape: type[Shape], name: str) -> Shape:
    """Read YAML (or JSON) into `shape`, or raise a UserError with the line or the field at fault."""
    try:
        return shape.model_validate(yaml.load(source, _LOADER))
    except yaml.YAMLError as error:
        problem = " ".join(str(error).split())
    except ValidationError as error:
        problem = first_problem(error)
    raise UserError(f"{name} 无效：{problem}", f"{name} is not valid: {problem}")


# By content, so that reading the roster again is free and still sees an edit.
@lru_cache(64)
def _profile(source: bytes, name: str) -> Profile:
    return parse_yaml(source, Profile, name)


@lru_cache(8)
def _panel(source: bytes, name: str) -> PanelFile:
    return parse_yaml(source, PanelFile, name)


def load_roster(panel_dir: Path | None = None, extra_dir: Path | None = None) -> Roster:
    """The panel's experts (REITs by default), the common agents, and the host's own additions."""
    agents: dict[str, Profile] = {}
    panels = []
    for folder in filter(None, (panel_dir or DATA / "reits", DATA / "common", extra_dir)):
        for path in sorted(folder.glob("*.y*ml")):
            if path.stem == "panel":
                panels.append(_panel(path.read_bytes(), str(path)))
            else:
                profile = _profile(path.read_bytes(), str(path))
                agents[profile.id] = profile
    roster = Roster(
        agents,
        PanelFile(
            subject=next((p.subject for p in panels if p.subject), ""),
            subject_en=next((p.subject_en for p in panels if p.subject_en), ""),
            anchors=tuple(anchor for p in panels for anchor in p.anchors),
            not_for_us=tuple(example for p in panels for example in p.not_for_us),
            features=next((p.features for p in panels if p.features is not None), None),
        ),
    )
    if not roster.experts:
        raise UserError(f"{panel_dir} holds no expert: put one .yaml profile there for each.")
    for profile in agents.values():
        for fallback in profile.fallbacks:
            if fallback not in agents:
                raise UserError(f"The profile {profile.id} falls back on {fallback}, which is no agent.")
    return roster
