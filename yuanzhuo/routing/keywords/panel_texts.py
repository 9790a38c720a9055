"""The texts from which a panel learns its vocabularies: its profiles, and the documents in its library."""

import logging
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.words import general_frequencies
from yuanzhuo.core.errors import UserError
from yuanzhuo.routing.keywords.terms import plain
from yuanzhuo.routing.keywords.vocabulary import Vocabulary, count_words, learn

log = logging.getLogger(__name__)

# Keys that no agent's id can be.
FIELD, ROOMS = " field", " rooms"
_DOCUMENT_CHARACTERS = 300_000


def is_named(document: str, pattern: str) -> bool:
    """Whether `pattern` names this document, with or without its ending, or a folder that holds it."""
    name = plain(document)
    wanted = plain(pattern).replace("\\", "/").removeprefix("./").removeprefix("library/").rstrip("/")
    spellings = (name, name.rpartition(".")[0], name.rpartition("/")[2])
    return wanted in spellings or fnmatchcase(name, wanted) or fnmatchcase(name, f"{wanted}/*")


def owners_of(document: str, experts: Sequence[Profile]) -> list[str]:
    """Those who name it. An only expert has every document."""
    return [p.id for p in experts if len(experts) == 1 or any(is_named(document, one) for one in p.documents)]


def document_text(path: Path) -> str:
    """Raises UserError for a file that cannot be read."""
    from yuanzhuo.library.plaintext import decode

    if path.suffix.lower() in (".md", ".markdown", ".txt"):
        return decode(path.read_bytes())
    from yuanzhuo.library.reading import read_document

    return "\n".join(passage.text for passage in read_document(path.name, path.read_bytes()).passages)


def _words_of_document(path: Path) -> Counter[str]:
    try:
        return count_words([plain(document_text(path)[:_DOCUMENT_CHARACTERS])])
    except (UserError, OSError) as error:
        log.warning("The router learns nothing from %s: %s", path.name, error)
        return Counter()


def _words_of_profile(profile: Profile) -> Counter[str]:
    about = (profile.description, profile.description_en, *profile.skills)
    return count_words([plain(" ".join((*about, *profile.triggers, *profile.lexicon, *profile.examples)))])


def learn_vocabularies(
    profiles: Sequence[Profile], anchors: Sequence[str], documents: dict[str, Path], own: Sequence[str]
) -> dict[str, Vocabulary]:
    """The weights of the experts' whole field, of the rooms, and of each expert that `own` lists."""
    experts = [profile for profile in profiles if profile.kind == "expert"]
    counts = {FIELD: count_words([plain(" ".join(anchors))]), ROOMS: Counter[str]()}
    for profile in profiles:
        words = _words_of_profile(profile)
        counts[FIELD if profile.kind == "expert" else ROOMS].update(words)
        if profile.id in own:
            counts[profile.id] = words
    for name, path in documents.items():
        words = _words_of_document(path)
        counts[FIELD].update(words)
        for owner in owners_of(name, experts):
            if owner in own:
                counts[owner].update(words)
    general = general_frequencies()
    return {key: learn(words, general) for key, words in counts.items()}
