"""Loading folders of profiles into the roster of a panel."""

import csv
import re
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
_NO_DOCUMENT = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX/)|^thesaurus\.txt$")
SUFFIXES = (".md", ".markdown", ".txt", ".pdf", ".docx", ".doc", ".pptx", ".ppt", ".xlsx", ".xls", ".csv")

Shape = TypeVar("Shape", bound=BaseModel)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True, eq=False)
class Roster:
    agents: Mapping[str, Profile]
    panel: PanelFile
    library: Path | None = None  # the folder of the panel's own documents
    chatter: tuple[str, ...] = ()  # the part of `panel.not_for_us` that is this panel's own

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
    except ValueError as error:  # YAML's own reading of a value, such as the date 2026-02-30
        problem = f"a value cannot be read ({error}); put it in quotes if it is text"
    raise UserError(f"{name} 无效：{problem}", f"{name} is not valid: {problem}")


# By content, so that reading the roster again is free and still sees an edit.
@lru_cache(64)
def _profile(source: bytes, name: str) -> Profile:
    return parse_yaml(source, Profile, name)


@lru_cache(8)
def _panel(source: bytes, name: str) -> PanelFile:
    return parse_yaml(source, PanelFile, name)


def documents_in(library: Path | None) -> dict[str, Path]:
    """By their paths within the folder."""
    if library is None:
        return {}
    found = {path.relative_to(library).as_posix(): path for path in sorted(library.rglob("*"))}
    return {
        name: path
        for name, path in found.items()
        if path.suffix.lower() in SUFFIXES and path.is_file() and not _NO_DOCUMENT.search(name)
    }


def _with_names(panel: PanelFile, folder: Path) -> PanelFile:
    """The codes and names in the panel's table are anchors, as is a name less the anchor that ends it."""
    if not panel.names:
        return panel
    path = folder / panel.names
    try:
        rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    except (OSError, UnicodeDecodeError, csv.Error):
        raise UserError(f"{path}, which panel.yaml names, cannot be read as CSV in UTF-8.") from None
    names = [
        cell.strip()
        for row in rows
        for column, cell in row.items()
        if column and cell and normalise(column).strip() in ("code", "name")
    ]
    if not names:
        raise UserError(f"{path} needs a column headed code or name, and commas between its columns.")
    short = [name.removesuffix(end) for name in names for end in panel.anchors if name.endswith(end)]
    return panel.model_copy(update={"anchors": (*panel.anchors, *filter(None, (*names, *short)))})


def load_roster(panel_dir: Path | None = None, extra_dir: Path | None = None) -> Roster:
    """The panel's experts (REITs by default), the common agents, and the host's own additions."""
    agents: dict[str, Profile] = {}
    panels = []
    chatter: list[str] = []
    for folder in filter(None, (panel_dir or DATA / "reits", DATA / "common", extra_dir)):
        for path in sorted(folder.glob("*.y*ml")):
            if path.stem == "panel":
                panels.append(_with_names(_panel(path.read_bytes(), str(path)), folder))
                chatter += panels[-1].not_for_us if folder != DATA / "common" else ()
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
        (panel_dir or DATA / "reits") / "library",
        tuple(chatter),
    )
    if not roster.experts:
        raise UserError(f"{panel_dir} holds no expert: put one .yaml profile there for each.")
    for profile in agents.values():
        for fallback in profile.fallbacks:
            if fallback not in agents:
                raise UserError(f"The profile {profile.id} falls back on {fallback}, which is no agent.")
    return roster
