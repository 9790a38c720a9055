"""Reading deaths, and the dead acting, from the text itself: a model may leave them undeclared."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from yuanzhuo.core.language import normalise
from yuanzhuo.core.sentences import sentences
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.ledger import Entry, Kind, Ledger, State

_LONGEST_SENTENCE, _OVERLAP = 300, 30
_CLAUSE_END = re.compile(r"[,;。.!?、—…]")
_DIES = re.compile(
    r"(?<![累吓笑气急烦热困疼痛吵臭闷羞想恨锁堵封钉卡焊定写绑该心])死(?:了|去|掉|在|于)(?!的)|身亡|丧生|丧命|毙命|遇难|遇害"
    r"|[去离过辞逝]世|[病长]逝|[病亡身]故|咽了?气|断了?气|气绝|牺牲了(?![\u3400-\u9fff])|阵亡|殉[职国情难]|自[尽杀刎缢]|溺[亡毙]"
    r"|[淹烧毒砸摔战病吊撞炸惨横猝]死|暴毙|毙了|葬身|殒命|罹难|圆寂|驾崩|一命呜呼|撒手人寰|命[丧赴归]|含笑九泉|驾鹤西|香消玉殒"
    r"|被[^,。]{0,8}(?:杀|[打刺捅勒掐砍射害]死|处[决死]|枪[毙决]|斩首)|(?:停止了?|没有?了)(?:呼吸|心跳|脉搏|气息)|最后一口气"
    r"|再也没有?醒|永远地?(?:闭上|合上|离开了我们|睡)|抢救无效|不治而|[献付]出了?[^,。]{0,4}[生性]命|丢了性?命|离开了?人[世间]|走得很安详"
    r"|\b(?:(?:died|dies)(?! down| away| out)|drowned(?! out| (?:the|his|her|their) )|perished|passed away"
    r"|stopped breathing|breathed (?:his|her|their) last|(?:his|her|their) (?:last|final) breath"
    r"|(?:was|is|were|are|got) (?:killed|murdered|slain|executed|hanged|beheaded)"
    r"|(?:was|is|lay|fell|dropped|found|shot|pronounced) (?:dead|lifeless)"
    r"(?! tired| wrong| right| serious| set)"
    r"|(?:bled|froze|starved|burned|burnt|stabbed|beaten|crushed) to death"
    r"|(?:took|lost) (?:his|her)(?: own)? life"
    r"|(?:killed|hanged|drowned) (?:him|her)self|never woke)\b"
)
_KILLS = re.compile(
    r"杀死|杀了(?![一两几]?[只条头])|杀害|[打刺捅勒掐毒淹烧砍射撞害]死了|处[决死]了"
    r"|\b(?:killed|kills|murdered|slew|(?<!a )strangled|beheaded|executed(?! an? ))\b"
    r"(?! time| the (?:engine|motor|light|lamp|power|mood))"
)
# These tell of a death only beside the name (§) of somebody whom the Ledger holds to be alive. Of anyone
# else they are a mystery's daily fare.
_NAME = "§"
_GONE = re.compile(
    # The body fails.
    r"§[^§]{0,16}(?:(?:心跳|心脏|呼吸|脉搏|鼻息)[^§]{0,4}(?:停[了止]|没有?了|消失)(?!一|半|片刻|几)|不再(?:起伏|呼吸|跳动)"
    r"|没了?气了|瞳孔[^,]{0,3}散|(?:身[体子]|体温)[^,]{0,4}(?:凉|冷|僵硬)[了透下]|没能?[熬挺活][过到]|再也没有?(?:浮上|起来|睁开))"
    r"|[夺带]走了§的[生性]命|要了§的性?命|[替给为帮]§(?:合上了?(?:眼|双眼)|盖上了?白布|收尸|守灵|送葬|立了?[^,]{0,2}碑)"
    r"|§['’]s (?:heart (?:stopped|gave out)(?! for)|(?:pulse|breathing)[^§]{0,20}(?:stopped|none|gone))"
    r"|§ (?:did not|didn't) (?:survive|live to)|§[^§]{0,30}never (?:surfaced|moved again)"
    r"|(?:claimed|took|ended) §['’]s life|§ had (?:died|drowned|been (?:killed|murdered|dead))"
    # What follows a death.
    r"|§的?(?:尸[体首身骨]|遗[体容骸像孀]|葬礼|丧事|死[讯因]|之死|灵[堂位前柩]|骨灰|坟|墓碑|头七|追悼会)|§的死(?![活党对敌穴])"
    r"|(?:埋葬|安葬|火化|悼念|祭奠)了?§(?!的)|[把将]§(?:葬|埋[在进了]|安葬|下葬|火化)|§[^,§]{0,3}(?:下葬|入殓|出殡)"
    r"|§['’]s (?:corpse|funeral|grave(?! [a-z]{4})|coffin|ashes|widow|death|murder|killer"
    r"|(?:dead|lifeless) body)\b"
    r"|(?:found|recovered|pulled|identified) §['’]s body|(?:buried|mourned|cremated) §(?!['’])"
    r"|(?:death|murder|corpse|funeral) of §"
    # A question that takes it for granted.
    r"|谁[^,]{0,3}(?:杀[死害]?|害死)[了的]§(?!的)|§[^,]{0,3}(?:怎么|为什么|为何)而?死"
    r"|who (?:killed|murdered) §(?!['’])|(?:how|why) did § die"
)
_WIPE_OUT = re.compile(
    r"全军覆[没灭]|无一(?:生还|幸免)|无人(?:生还|幸存)|全灭|团灭|同归于尽|(?:全部|全员|全都)(?:遇难|丧生|阵亡|死)"
    r"|所有人都死|\b(?:no survivors|(?:no one|nobody|none) survived|wiped out"
    r"|(?:everyone|all of them) died)\b"
)
# Said earlier in the clause, these make a death feared, denied, supposed or long past.
_NOT_NOW = re.compile(
    r"差点|差一点|险些|几乎|如果|要是|假如|万一|以为|没有(?!.*[就便]|$)|并未|不会|不想|不能|是否|是不是|会不会|怕|宁可|年前|当年|早已|早就"
    r"|(?:想|要|会|打算|扬言)$|\b(?:almost|nearly|if|would|could|might|thought|not|never|had|ago|whether)\b"
)
_SUPPOSED = re.compile(r"差点|险些|几乎|仿佛|好像|似乎|觉得|感到|吓得|\b(?:almost|nearly|seemed)\b")
_YES_OR_NO = re.compile(r"吗\?|^\W*(?:is|was|did|has|had|will)\b.*\?")
_LIFELESS = re.compile(
    r"(?:电池|手机|电脑|机器|[花草树鱼])(?:都|全|也)?$|"
    r"\b(?:wind|fire|light|lamp|engine|battery|phone|line|radio|signal|sound|voice|laughter|smile"
    r"|conversation|music|hope|word)s? $"
)
# Before a name in its sentence, or straight after it, these make the dead remembered and not acting.
_RECALLED = re.compile(
    r"想起|记得|记起|回忆|忆起|怀念|梦见|梦到|梦里|当年|那年|从前|生前|年前|如果|要是|假如|已故|死去的|照片|录音|遗[书言物像嘱]"
    r"|\b(?:remember\w*|recall\w*|dream\w*|the late|ago|if|photograph|recording|memory|missed|mourn\w*)\b"
)
_AT_REST = re.compile(
    r"\s*(?:$|的|之[死墓]|生前|曾|当年|从前|以前|临终|临死|在世|活着的时候|留下|留给|墓|坟|遗[书言物像嘱体]|尸|灵[位堂前柩]|死(?!死)|去世|下葬|不在|再也|走后"
    r"|(?:已经?|早已|早就|是怎么|是被)(?:死|不在|去世|走|下葬|.{0,4}[杀害])|[说讲提写教留答问做来去见]过(?![来去])"
    r"|要是|如果|若是|走了[^走]{1,3}[天年月]|面前|身[边旁上]|冰[凉冷]|苍白|僵硬"
    r"|['’]s\b|(?:had|once|used to|died|would have|(?:was|is) (?:dead|gone|buried|killed))\b)"
)
_SPOKEN_OF = re.compile(r"(?:为|替|给|关于|提起|说起|埋葬|安葬|祭奠|像|\b(?:of|for|about|to|like|buried) )$")


class Deaths(NamedTuple):
    victims: list[Entry]
    unnamed: bool  # somebody dies whom the Ledger does not know, or whom the sentence does not name
    wipe_out: bool


def _mentions(sentence: str, cast: list[Entry]) -> Iterator[tuple[int, int, Entry]]:
    """In order. Where names overlap the longer wins, so 林小满 is not 林小."""
    found = [
        (match.start(), match.end(), character)
        for character in cast
        for name in character.names
        for match in prose.phrase_pattern(name).finditer(sentence)
    ]
    reached = 0
    for start, end, character in sorted(found, key=lambda hit: (hit[0], -hit[1])):
        if start >= reached:
            reached = end
            yield start, end, character


def _sentences(plain: str) -> Iterator[str]:
    """A run-on is cut up, so that the work stays in proportion to the text."""
    for sentence in sentences(plain):
        for start in range(0, len(sentence), _LONGEST_SENTENCE):
            yield sentence[start : start + _LONGEST_SENTENCE + _OVERLAP]


def _clause_before(sentence: str, at: int) -> str:
    return _CLAUSE_END.split(sentence[:at])[-1]


def _happens(sentence: str, at: int) -> bool:
    clause = _clause_before(sentence, at)
    return not (_NOT_NOW.search(clause) or _LIFELESS.search(clause) or sentence.rstrip('”"」').endswith("?"))


def _is_gone(before: str, after: str) -> bool:
    """Whether the words around a name tell that its bearer has died."""
    sentence = f"{before}{_NAME}{after}"
    match = _GONE.search(sentence)
    if match is None or _YES_OR_NO.search(sentence):
        return False
    return not (_NOT_NOW.search(_clause_before(sentence, match.start())) or _SUPPOSED.search(match[0]))


def deaths_in(text: str, ledger: Ledger) -> Deaths:
    plain = normalise(text)
    cast = [character for character in ledger.of(Kind.CHARACTER) if prose.holds_any(plain, character.names)]
    victims: list[Entry | None] = []
    wipe_out = False
    for sentence in _sentences(plain):
        wipe_out |= any(_happens(sentence, match.start()) for match in _WIPE_OUT.finditer(sentence))
        named = list(_mentions(sentence, cast))
        for index, (start, end, who) in enumerate(named):
            until = named[index + 1][0] if index + 1 < len(named) else None  # what follows is another's
            if _is_gone(sentence[:start], sentence[end:until]):
                victims.append(who)
        killings: set[int] = set()
        for match in _KILLS.finditer(sentence):
            victim = next((who for start, _, who in named if 0 <= start - match.end() <= 2), None)
            if victim:
                killings.update(range(*match.span()))
            if _happens(sentence, match.start()) and (victim or not _DIES.search(sentence)):
                victims.append(victim)
        for match in _DIES.finditer(sentence):
            if _happens(sentence, match.start()) and match.start() not in killings:
                # Somebody already dead is meant only if named in this very clause.
                before = [
                    who
                    for _, end, who in named
                    if end <= match.start()
                    and (who.state is State.ALIVE or not _CLAUSE_END.search(sentence, end, match.start()))
                ]
                victims.append(before[-1] if before else None)
    living = {who.id: who for who in victims if who and who.state is State.ALIVE}
    return Deaths(list(living.values()), None in victims, wipe_out)


def deaths_reported(account: str, earlier: str, ledger: Ledger) -> list[Entry]:
    """The living whom a writer's own account of the story newly speaks of as dead.

    Prose may only hint at a death, but its summary, cards and gaps tend to say it outright.
    """
    known = deaths_in(earlier, ledger).victims
    return [who for who in deaths_in(account, ledger).victims if who not in known]


def dead_acting(text: str, ledger: Ledger) -> list[Entry]:
    """The dead who do or say something. They may be remembered, mourned and spoken of."""
    plain = normalise(text)
    cast = [character for character in ledger.of(Kind.CHARACTER) if prose.holds_any(plain, character.names)]
    acting = {}
    for sentence in _sentences(plain) if any(who.state is State.DEAD for who in cast) else ():
        for start, end, who in _mentions(sentence, cast):
            before, rest = sentence[:start], _CLAUSE_END.split(sentence[end:], maxsplit=1)[0]
            if who.state is State.DEAD and not (
                _RECALLED.search(before) or _SPOKEN_OF.search(before) or _AT_REST.match(rest.strip('”"」'))
            ):
                acting[who.id] = who
    return list(acting.values())
