// The tabs of one chat. Each is `(chat, act, redraw) => nodes`, where `act(action, details)` changes the chat.
import { badge, button, card, empty, form, h, working } from "../dom.js";
import { t, when } from "../language.js";
import { decision } from "../why.js";

const SECTIONS = {
  chat: t("会话", "Chat"),
  limits: t("用量上限", "Limits"),
  router: t("路由", "Routing"),
  gate: t("协作门控", "Collaboration gate"),
  assessment: t("自评", "Self-assessment"),
  story: t("故事", "Story room"),
};
const MEANINGS = {
  "chat.language": t("回复的语言", "Language of replies"),
  "chat.timezone": t("时区", "Time zone"),
  "chat.quiet_hours": t("免打扰时段，如 22:00-08:00", "Quiet hours, as 22:00-08:00"),
  "chat.stale_seconds": t("超过多少秒的消息不再主动回答", "Seconds after which a message is stale"),
  "chat.memory_chars": t("模型能看到多少字的上文", "Characters of talk that the model sees"),
  "chat.history_days": t("消息保留天数，0 为永久", "Days to keep messages; 0 is for ever"),
  "limits.answers_per_minute": t("每人每分钟的模型回答", "Model answers a member a minute"),
  "limits.daily_tokens": t("每日 tokens", "Tokens a day"),
  "router.eagerness": t("主动发言的程度", "Readiness to speak unasked"),
  "router.direct_score": t("直接回答所需得分", "Score that answers outright"),
  "router.lead_score": t("明显领先时所需得分", "Score that answers with a clear lead"),
  "router.runner_up_score": t("第二名算作对手的得分", "Score at which the second is a rival"),
  "router.clarify_gap": t("相差小于此值时请人选择", "Gap below which it asks who"),
  "router.model_seconds": t("等模型判断的秒数", "Seconds to wait for the model's choice"),
  "router.judge_per_day": t("每天请模型复核沉默的次数", "Silences that the model may review a day"),
  "router.inherit_seconds": t("“继续”有效的秒数", "Seconds in which “continue” works"),
  "router.follow_up_seconds": t("追问有效的秒数", "Seconds in which a follow-up counts"),
  "gate.min_question_length": t("消息至少多少字", "Fewest characters in the message"),
  "gate.min_words_for_analysis": t("消息至少几个关键词", "Fewest keywords in the message"),
  "gate.min_keyword_match": t("至少几个词属于受邀者", "Fewest keywords of the invited expert"),
  "gate.min_overlap": t("其中至少几个也属于主答者", "Fewest of those that the first expert shares"),
  "gate.min_confidence": t("邀请所需的置信度", "Confidence needed to invite"),
  "gate.clause_invites": t("按分句邀请别的专家", "Invite an expert for a clause of their own"),
  "assessment.accept_score": t("接下任务所需的自评分", "Score at which an agent accepts"),
  "assessment.reject_score": t("低于此分则拒绝", "Score below which it declines"),
  "assessment.model_assesses_all": t("每个任务都请模型自评", "The model assesses every task"),
  "assessment.agent_turns": t("计划一次执行几步", "Steps of a plan that run at a time"),
  "story.continuity": t("连贯度阈值", "Threshold of continuity"),
  "story.novelty": t("新颖度阈值", "Threshold of novelty"),
  "story.conflict": t("冲突度阈值", "Threshold of conflict"),
  "story.coverage": t("覆盖度阈值", "Threshold of coverage"),
  "story.risk": t("风险阈值", "Threshold of risk"),
  "story.stories_per_day": t("写手每天新开的故事数", "New stories by the writers a day"),
  "story.segments_per_hour": t("写手每小时的段数", "Segments by the writers an hour"),
  "story.comments_per_hour": t("写手每小时的评论数", "Comments by the writers an hour"),
  "story.continue_share": t("主动发言中续写的占比", "Share of unasked posts that continue"),
  "story.new_story_share": t("主动发言中新故事的占比", "Share that start a story"),
  "story.discuss_share": t("主动发言中讨论的占比", "Share that discuss"),
  "story.timer_minutes": t("冷场几分钟后写手接上，0 为关闭", "Quiet minutes before a writer's turn; 0 is off"),
  "story.max_unattended": t("无人参与时最多写几轮", "Most turns with no member taking part"),
  "story.cooldown_minutes": t("几分钟内算刚发过言", "Minutes in which a post is recent"),
  "story.recent_days": t("几天内算近期的故事", "Days in which a story is recent"),
  "story.liked_votes": t("几票算受欢迎", "Votes that make a segment well liked"),
  "story.min_length": t("每段最少字数", "Shortest segment"),
  "story.max_length": t("每段最多字数", "Longest segment"),
  "story.strict_length": t("成员的段落也限字数", "Hold members to that length too"),
  "story.second_reading": t("请模型复核每一段", "The model checks each segment"),
  "story.open_rights": t("人人都有开篇者的权限", "Every member may do what the opener may"),
};

const listOr = (items, nothing) => (items.length ? h("ul.list", items) : nothing);

const decisions = (chat, _, redraw) => card(null, listOr(
  chat.decisions.map((row) => decision(row, chat.agents, redraw)), empty(t("还没有消息", "No messages yet"))));

const missed = (chat, act, redraw) => [
  card(t("没有得到回答的提问", "Questions that got silence"), listOr(
    chat.missed.map((row) => decision(row, chat.agents, redraw)), empty(t("最近没有漏掉的提问", "No recent question got silence")))),
  chat.lessons.length > 0 && card(t("已教的", "Lessons"), h("ul.list", chat.lessons.map(({ text, name }) =>
    h("li.spread", h("p.said", text), h("div.row", badge(name ?? t("不回答", "Nobody"), name ? "good" : ""),
      button(t("撤销", "Undo"), () => act("unteach", { value: text }), "small")))))),
];

function setting({ name, value, choices, changed }, act) {
  const input = choices.length
    ? h("select", { id: name }, choices.map((choice) => h("option", { selected: choice === value }, choice)))
    : h("input", { id: name, value });
  input.addEventListener("change", working(() => act("set", { name, value: input.value })));
  return h("li.spread.setting",
    h("label", { for: name }, MEANINGS[name] ?? h("code", name), MEANINGS[name] && h("code.muted.fine", name)),
    h("div.row", changed && button(t("恢复默认", "Reset"), () => act("set", { name }), "quiet.small"), input));
}

const settings = (chat, act) => [
  h("p.muted", t("按回车或离开输入框即生效。", "A value takes effect when you press Enter or leave its field.")),
  h("div.pair.ragged", Object.entries(SECTIONS).map(([section, title]) => card(title,
    h("ul.list", chat.settings.filter(({ name }) => name.startsWith(`${section}.`)).map((each) => setting(each, act)))))),
  card(t("在本会话启用的成员", "Agents enabled here"), h("div.switches", chat.roster.map(({ id, name, enabled }) =>
    h("label.row", h("input", { type: "checkbox", checked: enabled, onchange: working(() => act(enabled ? "disable" : "enable", { name: id })) }), name)))),
];

function blacklist(chat, act) {
  const label = t("要加入的词，用逗号分隔", "Words to add, with commas between");
  const input = h("input", { placeholder: label, "aria-label": label, required: true, maxlength: 1000 });
  return card(t("不触发协作的问候语", "Greetings that never lead to collaboration"),
    form("row.search", () => act("blacklist_add", { value: input.value }), input, h("button", t("加入", "Add")),
      button(t("恢复默认", "Reset"), () => act("blacklist_reset"), "quiet")),
    h("div.row", chat.blacklist.map((value) =>
      button(`${value} ×`, () => act("blacklist_remove", { value }), "small", { "aria-label": t(`移除 ${value}`, `Remove ${value}`) }))));
}

const members = (chat, act) => card(t("最近发言的成员", "Members who wrote lately"), listOr(
  chat.members.map(({ id, name, ignored, at }) => h("li.spread",
    h("div", h("p.said", name, " ", ignored && badge(t("已忽略", "Ignored"), "warn")), h("p.muted.fine.id", id, at && ` · ${when(at)}`)),
    button(ignored ? t("恢复", "Hear again") : t("忽略", "Ignore"), () => act(ignored ? "unignore" : "ignore", { value: id }), "small"))),
  empty(t("还没有人发言", "Nobody has written yet"))));

const log = (chat) => card(null, listOr(
  chat.log.map(({ name, what, at }) => h("li.spread", h("code.said", what), h("span.muted.fine", `${name} · ${when(at)}`))),
  empty(t("还没有改过任何设置", "Nothing has been changed yet"))));

export const TABS = {
  decisions: [t("最近的判断", "Decisions"), decisions],
  missed: [t("漏答", "Missed"), missed],
  settings: [t("设置", "Settings"), settings],
  blacklist: [t("黑名单", "Blacklist"), blacklist],
  members: [t("成员", "Members"), members],
  log: [t("改动记录", "Log"), log],
};
