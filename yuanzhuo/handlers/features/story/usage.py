"""What `/story help` says."""

from yuanzhuo.core.language import Text
from yuanzhuo.handlers.features.story import posts
from yuanzhuo.handlers.turn.turn import Turn

USAGE = Text(
    """/story new 前提 — 开一个故事（/story seed 用现成的开头）
/story add 正文 — 写下一段
/story next [写手] [想法] — 请写手接着写；直接说「接着写」也行
/story comment [#段号] 评论；/story discuss 问题 — 请写手谈谈
/story vote [段号] 赞|踩 — 或按 👍 👎
/story undo — 撤销上一段或刚才的改动；/story redo 还原
/story edit 段号 正文；/story rewrite [段号] [想法] — 自己改，或请写手重写
/story move 段号 分支；/story title 标题；/story delete 段号|分支|故事
/story fork [段号] [名字] — 分叉；/story branches、/story switch B2
/story ledger — 账本：证据卡、立场、缺口、人物、禁区
/story card|gap|stance|character|forbid 内容 — 记入账本
/story edit 编号 新内容或状态；/story remove 编号 — 修改账本
/story approve|reject — 审批写到死亡的草稿
/story windup — 开始收尾；/story finale — 写结局
/story pause|resume|end — 暂停、恢复、完结
/story style 文风；/story writer add 名字：特点 — 定文风，添写手
/story status|read|list|open|writers|stats — 查看
/story map — 分支图；/story export [md|epub] [完整] — 导出
/story timer 分钟|off — 定时（管理员）；/why 看写手为什么这样做
子命令也可以用中文：新建、续写、评论、撤销、重写、分叉、账本、收尾、结局、导出……""",
    """/story new PREMISE — open a story (/story seed starts from a ready-made opening)
/story add TEXT — write the next segment
/story next [WRITER] [IDEA] — ask a writer for it; “continue the story” works too
/story comment [#SEGMENT] TEXT; /story discuss QUESTION asks a writer
/story vote [SEGMENT] up|down — or press 👍 👎
/story undo — take back the last segment, or your last change; /story redo puts it back
/story edit SEGMENT TEXT; /story rewrite [SEGMENT] [IDEA] has a writer do it
/story move SEGMENT BRANCH; /story title TITLE; /story delete SEGMENT|BRANCH|story
/story fork [SEGMENT] [NAME] — fork; /story branches, /story switch B2
/story ledger — evidence cards, stances, gaps, characters and forbidden zones
/story card|gap|stance|character|forbid TEXT — add to the Ledger
/story edit ID TEXT or STATE; /story remove ID — change the Ledger
/story approve|reject — decide on a draft with a death
/story windup — head for the end; /story finale — write the ending
/story pause|resume|end
/story style STYLE; /story writer add NAME: VOICE — your own style and writers
/story status|read|list|open|writers|stats — look around
/story map — a picture of the branches; /story export [md|epub] [full]
/story timer MINUTES|off — for admins; /why tells why a writer acted or kept quiet""",
)


async def show(turn: Turn, _: str = "") -> None:
    posts.say(turn, USAGE.of(turn.lang))
