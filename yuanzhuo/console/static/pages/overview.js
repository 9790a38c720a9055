import { get, post } from "../api.js";
import { bars } from "../charts.js";
import { badge, button, card, fill, h, heading } from "../dom.js";
import { CHANNELS, number, t, when } from "../language.js";

const REFRESH_MS = 15000;
const COUNTS = {
  messages: t("消息", "Messages"),
  answers: t("回答", "Answers"),
  silences: t("沉默", "Silences"),
  tokens: "Tokens",
};
const STATES = {
  up: [t("已连接", "Connected"), "good"],
  down: [t("连接中断", "Down"), "bad"],
  idle: [t("已配置，用 yuanzhuo run 启动", "Set; yuanzhuo run serves it"), "warn"],
  unset: [t("未配置", "Not set")],
};
const VERDICTS = { ok: [t("正常", "OK"), "good"], warn: [t("注意", "Note"), "warn"], FAIL: [t("故障", "Failing"), "bad"] };

const entry = (name, value) => h("li.spread", h("span", name), value);
const total = (days, what) => number(days.reduce((sum, day) => sum + day[what], 0));

function chart(title, days, series) {
  const columns = days.map((day) => ({
    label: day.day.slice(5),
    title: [day.day, ...series.map((what) => `${COUNTS[what]} ${number(day[what])}`)].join("  "),
    parts: series.map((what) => day[what]),
  }));
  const legend = series.length > 1 && series.map((what, layer) => h(`span.key.series${layer}`, COUNTS[what]));
  return card(null, h("div.spread", h("h2", title), h("div.row.fine.muted", legend)), bars(title, columns));
}

function figures({ days, channels, model, queues, failures }) {
  const queue = ({ waiting, seconds }) =>
    h("span.num", waiting ? t(`${number(waiting)} 条，最久 ${seconds} 秒`, `${number(waiting)}, the oldest for ${seconds} s`) : 0);
  const count = (value) => (value ? badge(number(value), "bad") : h("span.num", 0));
  return [
    h("div.figures", Object.entries(COUNTS).map(([what, name]) => h("section.card",
      h("h2.muted", t(`今日${what === "tokens" ? " " : ""}${name}`, `${name} today`)),
      h("p.figure", number(days.at(-1)[what])),
      h("p.muted.fine", t(`近 ${days.length} 天 ${total(days, what)}`, `${total(days, what)} in ${days.length} days`))))),
    h("div.pair",
      chart(t("每日消息", "Messages a day"), days, ["answers", "silences"]),
      chart(t("每日 tokens", "Tokens a day"), days, ["tokens"])),
    h("div.pair",
      card(t("渠道与模型", "Channels and model"), h("ul.list",
        channels.map(({ name, state }) => entry(CHANNELS[name] ?? name, badge(...STATES[state]))),
        entry(t("模型", "Model"), badge(model ?? STATES.unset[0])))),
      card(t("队列", "Queues"), h("ul.list",
        entry(t("等待处理", "Waiting to be handled"), queue(queues.inbox)),
        entry(t("等待发送", "Waiting to be sent"), queue(queues.outbox)),
        entry(t("启动以来处理失败", "Failed messages since the start"), count(failures.turns)),
        entry(t("启动以来未能送达", "Undelivered replies since the start"), count(failures.replies)),
        entry(t("启动以来模型调用失败", "Failed model calls since the start"), count(failures.model))))),
  ];
}

function checkup() {
  const results = h("div");
  async function run(thorough) {
    fill(results, h("p.muted.thinking", t("正在检查…", "Checking…")));
    try {
      const { at, findings } = await post("/api/checkup", { thorough });
      fill(results,
        h("ul.list", findings.map(({ verdict, subject, detail }) =>
          h("li.finding", badge(...VERDICTS[verdict]), h("strong", { lang: "en" }, subject), h("span", { lang: "en" }, detail)))),
        h("p.muted.fine", t(`检查于 ${when(at)}，与 yuanzhuo doctor 的结果相同。完整检查会调用模型若干次。`,
          `Checked at ${when(at)}, as yuanzhuo doctor does it. A full check makes several model calls.`)));
    } catch (error) {
      fill(results, h("p.notice", error.message));
    }
  }
  run(false);
  return card(null, h("div.spread", h("h2", t("体检", "Check-up")), button(t("完整检查", "Full check"), () => run(true), "small")), results);
}

export async function overview(_, signal) {
  const data = await get("/api/overview");
  const live = h("div.stack", figures(data));
  const refresh = () => get("/api/overview").then(figures, (error) => h("p.notice", error.message)).then((nodes) => fill(live, nodes));
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : refresh()), REFRESH_MS);
  const hint = t(`所有会话合计，日期按 ${data.timezone}。`, `All chats together. Days are those of ${data.timezone}.`);
  return h("div.page", heading(t("概览", "Overview"), hint), live, checkup());
}
