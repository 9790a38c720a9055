"""The parts of an Office file, read so that a damaged one costs only itself."""

import posixpath
import zipfile
import zlib
from typing import Any
from urllib.parse import unquote

from lxml import etree

from yuanzhuo.library.omissions import Note, Notes

DAMAGE = (KeyError, zipfile.BadZipFile, zlib.error, EOFError, etree.XMLSyntaxError)


def local(node: Any) -> str:
    """A tag without its namespace, which differs between the strict and the usual format."""
    return node.tag.rpartition("}")[2] if isinstance(node.tag, str) else ""


def attribute(node: Any, name: str, default: str = "") -> str:
    """Likewise by its bare name. `node` may be None."""
    items = () if node is None else node.items()
    return next((str(value) for key, value in items if key.rpartition("}")[2] == name), default)


def relation_of(node: Any) -> str:
    return next((str(value) for key, value in node.items() if key.endswith(("}id", "}dm"))), "")


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")


def switched_on(switch: Any) -> bool:
    """An element such as <strike/> counts unless its value says otherwise."""
    return switch is not None and is_on(attribute(switch, "val", "1"))


class Package:
    def __init__(self, archive: zipfile.ZipFile, notes: Notes) -> None:
        self.archive = archive
        self._notes = notes
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._links: dict[str, dict[str, tuple[str, str]]] = {}

    def member(self, path: str) -> str:
        """The name in the archive, or "" for a part that is not there."""
        return self._names.get(path.lower(), "")

    def xml(self, path: str) -> Any | None:
        """None for no path. None and a note for a part that is missing or damaged."""
        if not path:
            return None
        try:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            return etree.fromstring(self.archive.read(self.member(path)), parser)
        except DAMAGE:
            self._notes[Note.BROKEN] += 1
            return None

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and path of each part that `path` refers to. "" is the file itself."""
        if path not in self._links:
            folder, name = posixpath.split(path)
            listed = self.xml(self.member(posixpath.join(folder, "_rels", f"{name}.rels")))
            self._links[path] = {
                link.get("Id"): (
                    link.get("Type", "").rpartition("/")[2],
                    posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip(
                        "/"
                    ),
                )
                for link in (() if listed is None else listed)
                if link.get("TargetMode") != "External"
            }
        return self._links[path]

    def linked(self, path: str, kind: str) -> list[str]:
        return [target for its_kind, target in self.links(path).values() if its_kind == kind]

    def part(self, path: str, kind: str) -> Any | None:
        return self.xml(next(iter(self.linked(path, kind)), ""))

    def target(self, path: str, node: Any) -> str:
        """The part that an element of `path` refers to."""
        return self.links(path).get(relation_of(node), ("", ""))[1]
