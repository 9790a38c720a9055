"""`yuanzhuo library`: the documents that all chats share."""

import gc
import io
import json
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from yuanzhuo.library.documents import Added, Hit
    from yuanzhuo.library.library import Library
    from yuanzhuo.library.preparing import Prepared

Result = TypeVar("Result")

commands = typer.Typer()
library_commands = typer.Typer(
    help="Add, list, remove and search the shared documents.", no_args_is_help=True
)
commands.add_typer(library_commands, name="library")

AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]

_EMBEDDING_FAILED = "The embedding model failed. Search works without it, and tries it again later."


def _with_library(work: "Callable[[Library], Awaitable[Result]]") -> Result:
    import asyncio
    import logging

    from yuanzhuo.app import open_library
    from yuanzhuo.config.settings import load_settings

    async def run() -> Result:
        async with open_library(load_settings()) as library:
            return await work(library)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a document may hold what the console cannot show
    # It warns of an "unknown child process" when a reader ends just as its event loop does.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    try:
        return asyncio.run(run())
    finally:
        gc.freeze()  # the process is about to end, and collecting first takes a tenth of a second


def _note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@library_commands.command()
def add(paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")]) -> None:
    """Add files, or all the documents under folders. A bad file is named, and the others are still added."""
    from yuanzhuo.library.adding import reading_early

    gc.set_threshold(50_000)  # imports make many objects and no garbage
    files = list(dict.fromkeys(_files(paths)))
    if not files:
        raise UserError("No PDF, Word, PowerPoint, Excel, CSV, Markdown or .txt file was found there.")
    with reading_early(files) as started:
        refused = _with_library(lambda library: _add_all(library, files, started))
    if refused:
        raise UserError(f"{refused} of {len(files)} files could not be added.")


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    from yuanzhuo.library.documents import PICTURE_SUFFIXES
    from yuanzhuo.library.reading import SUFFIXES

    for path in paths:
        if not path.exists():
            raise UserError(f"{path} does not exist.")
        if not path.is_dir():
            yield path
            continue
        for found in sorted(path.rglob("*")):
            # Hidden files, and the lock files that Office leaves beside an open document.
            litter = any(part.startswith((".", "~$", "__MACOSX")) for part in found.relative_to(path).parts)
            if litter or not found.is_file():
                continue
            if found.suffix.lower() in SUFFIXES:
                yield found
            elif found.suffix.lower() in PICTURE_SUFFIXES:
                _note(f"Skipped {found}: not a supported kind of file in a folder. Name a picture to add it.")
            else:
                _note(f"Skipped {found}: not a supported kind of file.")


async def _add_all(
    library: "Library", files: list[Path], started: "dict[Path, tuple[bytes, Future[Prepared]]]"
) -> int:
    """Returns how many were refused."""
    import asyncio

    from yuanzhuo.library.adding import READERS, file_bytes

    waiting = iter(files)
    done = refused = 0

    async def take_turns() -> None:
        nonlocal done, refused
        for path in waiting:
            try:
                data, reading = started.get(path) or (file_bytes(path), None)
                added = await library.add(path.name, data, reading=reading)
                outcome, stream = _outcome(path, added), sys.stdout
            except UserError as error:
                outcome, stream = str(error), sys.stderr
                refused += 1
            done += 1
            print(f"[{done}/{len(files)}] {outcome}", file=stream, flush=True)

    await asyncio.gather(*(take_turns() for _ in range(READERS)))
    if not await library.embed_all():
        _note(_EMBEDDING_FAILED)
    return refused


def _outcome(path: Path, added: "Added") -> str:
    entry = added.entry
    if added.new:
        verb = "Read anew" if added.replaced else "Added"
        outcome = f"{verb} {entry.file}: {entry.title}, {entry.passages} passage(s)."
    else:
        outcome = f"{path.name} is already there, as number {entry.id} ({entry.file})."
    outcome += "".join(f" {note.en}." for note in added.unread)
    return f"{outcome}\n{added.note.en}" if added.note else outcome


@library_commands.command("list")
def list_documents(as_json: AsJson = False) -> None:
    """Show each document with its number."""
    entries = _with_library(lambda library: library.documents())
    for entry in entries:
        if as_json:
            fields = ("id", "file", "title", "pages", "passages", "shipped")
            _write_json({field: getattr(entry, field) for field in fields})
        else:
            built_in = ", built in" if entry.shipped else ""
            print(f"{entry.id:>4}  {entry.file}  {entry.title} ({entry.passages} passages{built_in})")
    if not entries and not as_json:
        print("The library is empty. Fill it with: yuanzhuo library add PATH")


@library_commands.command()
def remove(
    documents: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="File names, or numbers from `list`.")
    ],
) -> None:
    """Remove documents. Their files on disk are not touched."""

    async def remove_all(library: "Library") -> None:
        for which in documents:
            print(f"Removed {(await library.remove(which)).file}.")

    _with_library(remove_all)


@library_commands.command()
def search(
    question: Annotated[
        list[str] | None, typer.Argument(help="Without it, each line of input is one.")
    ] = None,
    as_json: AsJson = False,
    limit: Annotated[int, typer.Option(min=1, max=100, help="The most hits for a question.")] = 5,
) -> None:
    """Find the passages that answer a question, best first."""

    async def answer_all(library: "Library") -> None:
        if not await library.embed_all():
            _note(_EMBEDDING_FAILED)
        for asked in [" ".join(question)] if question else _questions():
            hits = await library.search(asked, limit=limit)
            if as_json:
                _write_json({"hits": [_as_json(hit) for hit in hits]})
            else:
                print(_readable(asked, hits), flush=True)

    _with_library(answer_all)


def _questions() -> Iterator[str]:
    for number, line in enumerate(sys.stdin.buffer, 1):
        text = line.decode(errors="replace").strip()
        if "\ufffd" in text:
            _note(f"yuanzhuo: line {number} is not UTF-8, so its hits may be wrong.")
        yield text


def _write_json(value: dict[str, Any]) -> None:
    sys.stdout.buffer.write(json.dumps(value, ensure_ascii=False).encode() + b"\n")
    sys.stdout.buffer.flush()


def _as_json(hit: "Hit") -> dict[str, Any]:
    fields = ("file", "page", "article", "text", "title", "annex", "ocr")
    twin = {field: getattr(hit.twin, field) for field in fields if field != "text"} if hit.twin else None
    return {field: getattr(hit, field) for field in fields} | {"twin": twin}


def _readable(question: str, hits: "list[Hit]") -> str:
    from yuanzhuo.core.language import Lang, detect

    lang = detect(question) or Lang.ZH
    shown = []
    for rank, hit in enumerate(hits, 1):
        twin = f"\n   {lang.pick('另见', 'See also ')}{hit.twin.citation(lang)}" if hit.twin else ""
        shown.append(f"{rank}. {hit.citation(lang)} ({hit.file}){twin}\n{hit.text}\n")
    return "\n".join(shown) or lang.pick("资料库里没有相关内容。", "Nothing in the library is about that.")
