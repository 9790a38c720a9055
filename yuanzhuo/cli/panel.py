"""`yuanzhuo panel`: making a panel for another field, and checking that it will hear."""

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from yuanzhuo.config.profiles import PanelFile, Profile
    from yuanzhuo.config.roster import Roster
    from yuanzhuo.llm.client import Client

panel = typer.Typer(help="Make a panel for another field, or check one.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(panel, name="panel")


@panel.command()
def new(
    folder: Annotated[Path, typer.Argument(help="The folder to make.")],
    description: Annotated[str, typer.Argument(help="What the panel is for, as NAME: SUBJECTS.")],
    documents: Annotated[list[Path] | None, typer.Argument(help="Files, or folders of them.")] = None,
) -> None:
    """Make a panel's folder. A model, if one is set, drafts its experts and their examples."""
    import asyncio

    from yuanzhuo.config.roster import load_roster
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.llm.client import connect
    from yuanzhuo.routing.keywords.panel_texts import document_text
    from yuanzhuo.routing.new_panel import from_description

    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} exists already: name a new or empty folder.")
    if not description.strip() or os.path.exists(description):  # noqa: PTH110 - any length
        raise UserError('Give a description before the documents, such as "人事助手：考勤、休假和报销".')
    files = _gathered(documents or [])
    try:
        texts = {name: document_text(path) for name, path in files.items()}
    except OSError as error:
        raise UserError(f"{error.filename} cannot be read: {error.strerror}.") from None
    if model := connect(load_settings().llm):
        drafted = asyncio.run(_draft(model, description, texts))
    else:
        print("No model is set, so the panel has one expert, who learns from the documents alone.")
        drafted = from_description(description)
    try:
        _write(folder, *drafted, files)
    except OSError as error:
        raise UserError(f"Cannot write {folder}: {error.strerror}.") from None
    print(f"Wrote {folder}: {', '.join(p.name for p in drafted[1])}; documents: {len(files)}.")
    _report(load_roster(folder))
    print(f"To use it, set YUANZHUO_PANEL_DIR={folder}")


@panel.command()
def check(
    folder: Annotated[Path | None, typer.Argument(help="By default, the panel in use.")] = None,
) -> None:
    """Say whether a panel will hear its questions. Calls no model."""
    from yuanzhuo.config.roster import load_roster
    from yuanzhuo.config.settings import load_settings

    if not _report(load_roster(folder or load_settings().panel_dir)):
        raise typer.Exit(1)


def _gathered(paths: list[Path]) -> dict[str, Path]:
    """Each document under its name in the library. One of several folders keeps its name."""
    from yuanzhuo.config.roster import SUFFIXES, documents_in

    files: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise UserError(f"{path} does not exist.")
        if path.is_dir():
            within = f"{path.resolve().name}/" * (len(paths) > 1)
            found = {within + name: file for name, file in documents_in(path).items()}
        else:
            found = {path.name: path} if path.suffix.lower() in SUFFIXES else {}
        if not found:
            raise UserError(
                f"{path} is no document, and holds none. These can be read: {' '.join(SUFFIXES)}."
            )
        if twice := [name for name, file in found.items() if files.get(name, file) != file]:
            raise UserError(f"Two documents are called {twice[0]}: rename one.")
        files |= found
    return files


async def _draft(
    model: "Client", description: str, texts: dict[str, str]
) -> "tuple[PanelFile, list[Profile]]":
    from dataclasses import replace

    from yuanzhuo.config.roster import load_roster
    from yuanzhuo.llm import ModelError
    from yuanzhuo.routing.new_panel import draft

    shipped = load_roster()
    common = replace(shipped, agents={name: p for name, p in shipped.agents.items() if p.kind != "expert"})
    print("The model is drafting the experts and their examples.", flush=True)
    try:
        return await draft(model, description, texts, common)
    except ModelError as error:
        raise UserError(f"{error.notice.en} Nothing was written.") from None
    finally:
        await model.close()


def _write(folder: Path, shared: "PanelFile", experts: "list[Profile]", files: dict[str, Path]) -> None:
    import yaml

    (folder / "library").mkdir(parents=True)
    for name, path in files.items():
        (folder / "library" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / "library" / name)
    for name, content in (("panel", shared), *((expert.id, expert) for expert in experts)):
        fields = content.model_dump(mode="json", exclude_defaults=True)
        (folder / f"{name}.yaml").write_text(
            yaml.safe_dump(fields, allow_unicode=True, sort_keys=False), "utf-8"
        )


def _report(roster: "Roster") -> bool:
    from yuanzhuo.routing.evaluation.hearing import hearing

    faults, estimate = hearing(roster)
    if estimate:
        print(f"Estimate: {estimate}. Real questions vary more: measure some with yuanzhuo eval.")
    for fault in faults:
        print(f"Warning: {fault}.")
    if not (faults or estimate):
        print("Every expert has something to learn from. Measure real messages with yuanzhuo eval.")
    return not faults
