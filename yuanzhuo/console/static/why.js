// A routing decision, and the buttons that correct it.
import { change } from "./api.js";
import { badge, button, h, link } from "./dom.js";
import { t, when } from "./language.js";

const LAYERS = {
  rule: t("规则", "a rule"),
  keyword: t("关键词", "keywords"),
  model: t("模型", "the model"),
  fallback: t("兜底", "the fallback"),
};

export function verdict(why) {
  if (why.action === "silent") return badge(t("保持沉默", "Silent"));
  return why.action === "clarify" ? badge(t("请提问人选择", "Asked who"), "warn") : badge(why.name, "good");
}

export function reasons(why) {
  const list = (items) => items.join(t("、", ", "));
  const scores = why.candidates.map(({ name, score }) =>
    h("div.score", h("span", name), h("meter", { max: 100, value: score, "aria-label": name }), h("span", score)));
  const facts = [
    [t("依据", "Reason"), why.reason],
    [t("由谁判断", "Decided by"), LAYERS[why.layer]],
    [t("得分", "Scores"), scores.length > 0 && scores],
    [t("匹配的词", "Matched"), list(why.matched)],
    [t("请求分", "Request score"), why.request !== null && `${why.request} / 100`],
    [t("领域证据", "Evidence"), why.evidence !== null && t(`所需的 ${why.evidence}%`, `${why.evidence}% of what is enough`)],
    [t("邀请", "Invited"), list(why.invite)],
    [t("协作门控", "Gate"), why.gate],
    [t("过程", "Workings"), why.explanation],
  ];
  return h("dl.facts", facts.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]));
}

export function teaching(row, agents, done) {
  const rank = ({ id }) => (row.likely?.includes(id) ? row.likely.indexOf(id) : agents.length);
  const choices = [...[...agents].sort((a, b) => rank(a) - rank(b)), { id: "", name: t("不用回答", "Nobody") }];
  const teach = async (name) => (await change(row.chat, "teach", { number: row.line, name })) && done?.();
  return h("div.row.teach", h("span.muted", t("以后交给", "Teach")),
    choices.map(({ id, name }) => button(name, () => teach(id), "small")));
}

/** A row of a list. `row.likely` marks a missed question, whose buttons are in view at once. */
export function decision(row, agents, done, { withChat = false } = {}) {
  const about = [row.speaker, withChat && h("a", { href: link("chats", { id: row.chat }) }, row.title ?? row.chat), when(row.at)];
  return h("li.decision",
    h("div.spread", h("p.said", row.text || t("（只点了名）", "(only a mention)")), verdict(row.why)),
    h("div.row.muted.fine", about.filter(Boolean).map((each) => h("span", each))),
    h("details", h("summary.fine", row.why.reason), reasons(row.why), !row.likely && teaching(row, agents, done)),
    row.likely && teaching(row, agents, done));
}
