"""The router's reasons in words: the six scores, what produced each, and the rule that fired."""

from collections.abc import Sequence

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story.moves import Candidate, Scene, best
from yuanzhuo.domain_agents.story.room import Room
from yuanzhuo.domain_agents.story.router import PRIORITY
from yuanzhuo.domain_agents.story.scores import NAMES, parts, shown


def _who(candidate: Candidate, lang: Lang) -> str:
    return f"{candidate.move.writer.title(lang)} · {candidate.move.action.label(lang)}"


def _standing(candidate: Candidate, lang: Lang) -> str:
    """Why its rule holds, or what stops it."""
    if candidate.ruling.holds and candidate.barred:
        return candidate.barred.of(lang)
    need = candidate.move.need
    if candidate.ruling.holds and need:
        return candidate.ruling.because.of(lang) + lang.pick(f"（{need.zh}）", f" ({need.en})")
    return candidate.ruling.because.of(lang)


def _nearest(among: Sequence[Candidate], room: Room) -> list[Candidate]:
    """The best candidate for each action."""
    groups = ([each for each in among if each.move.action is action] for action in PRIORITY)
    return [best(group, room) for group in groups if group]


def headline(chosen: Candidate | None, among: Sequence[Candidate], room: Room, lang: Lang) -> str:
    """The move and its rule in one line; for silence, what stopped each action."""
    if chosen:
        return _who(chosen, lang) + lang.pick("：", ": ") + _standing(chosen, lang)
    stops = [(each.move.action.label(lang), _standing(each, lang)) for each in _nearest(among, room)]
    return lang.pick(
        f"沉默（{'；'.join(f'{action}：{stop}' for action, stop in stops)}）",
        f"silence ({'; '.join(f'{action}: {stop}' for action, stop in stops)})",
    )


def scorecard(candidate: Candidate, lang: Lang) -> list[str]:
    lines = []
    for name, terms in parts(candidate.facts).items():
        causes = [
            f"{term.cause.of(lang)} {term.points / 100:{'+' if index else ''}.2f}"
            if len(terms) > 1
            else term.cause.of(lang)
            for index, term in enumerate(terms)
        ]
        value = shown(getattr(candidate.scores, name))
        lines.append(f"{NAMES[name].of(lang)} {value} ← {lang.pick('，', ', ').join(causes)}")
    if ids := [entry.id for entry in candidate.move.entries]:
        lines.append(lang.pick("涉及：", "Takes up: ") + lang.join(ids[:15]))
    return lines


def as_written(drafted: Candidate, planned: Candidate, lang: Lang) -> str:
    """The scores of what the draft really does, which may be more or less than was planned."""
    if drafted.facts == planned.facts:
        return lang.pick("按成稿重算，六项分数不变。", "Scored again on the draft: no change.")
    return "\n".join([lang.pick("按成稿重算：", "Scored again on the draft:"), *scorecard(drafted, lang)])


def explanation(
    chosen: Candidate | None, among: Sequence[Candidate], room: Room, lang: Lang, *, asked: bool = False
) -> str:
    rule = headline(chosen, among, room, lang)
    if asked and chosen:
        rule = _who(chosen, lang) + lang.pick(
            f"：成员点名要求，不受阈值和配额限制（{chosen.ruling.because.zh}）",
            f": a member asked, so no threshold or quota applies ({chosen.ruling.because.en})",
        )
    detailed = chosen or _nearest(among, room)[0]
    lines = [lang.pick("故事路由：", "Story router: ") + rule]
    if not chosen:
        lines.append(lang.pick("最靠前的候选：", "First candidate: ") + _who(detailed, lang))
    lines += scorecard(detailed, lang)
    order = "/".join(name.of(lang) for name in NAMES.values())
    lines.append(lang.pick(f"写作前的全部候选（{order}）：", f"All candidates before writing ({order}):"))
    alike: dict[tuple[str, str], list[str]] = {}
    for each in among:
        scores = "/".join(map(shown, each.scores))
        verdict = f"{each.move.action.label(lang)} {scores} {_standing(each, lang)}"
        alike.setdefault(("✓" if each.eligible else "✗", verdict), []).append(each.move.writer.title(lang))
    lines += [f"{mark} {lang.join(names)} · {verdict}" for (mark, verdict), names in alike.items()]
    return "\n".join(lines)


def why_no_segment(among: Sequence[Candidate], scene: Scene, lang: Lang) -> str:
    """For a member who has added a segment and waits for the next."""
    reason = _standing(_nearest(among, scene.room)[0], lang)
    hint = lang.pick("说「接着写」可以请他们写。", "/story next asks one to.")
    if scene.story.winding_up:
        hint = lang.pick("/story finale 请他们写结局。", "/story finale asks for the ending.")
    return lang.pick(f"写手这次不接（{reason}）。{hint}", f"No writer goes on unasked ({reason}). {hint}")
