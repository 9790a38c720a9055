"""A trained model kept on disk between runs. Losing it, or being unable to write it, only costs time."""

import contextlib
import os
import zipfile
from collections.abc import Callable
from pathlib import Path

import orjson

from yuanzhuo.routing.keywords.weights import Trained

_KEPT = 8


def cached(folder: Path | None, digest: str, train: Callable[[], Trained]) -> Trained:
    if folder is None:
        return train()
    path = folder / f"router-{digest}.zip"
    # A zip file, for its checksums: a damaged model must not be used.
    unusable = (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile)
    with contextlib.suppress(*unusable), zipfile.ZipFile(path) as archive:
        features, signs, vocabularies = orjson.loads(archive.read("features.json"))
        return Trained(features, signs, archive.read("rows"), vocabularies)
    trained = train()
    with contextlib.suppress(OSError):
        _store(path, trained)
    return trained


def _store(path: Path, trained: Trained) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with zipfile.ZipFile(partial, "w") as archive:
            archive.writestr(
                "features.json", orjson.dumps([trained.features, trained.signs, trained.vocabularies])
            )
            archive.writestr("rows", trained.rows)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    for stale in sorted(path.parent.glob("router-*.zip"), key=lambda old: old.stat().st_mtime)[:-_KEPT]:
        stale.unlink()
