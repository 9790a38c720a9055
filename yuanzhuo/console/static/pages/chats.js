import { change, get } from "../api.js";
import { back, badge, button, card, empty, fill, h, heading, link, pager, searchBox, table } from "../dom.js";
import { CHANNELS, number, t, when } from "../language.js";
import { decision } from "../why.js";
import { TABS } from "./chat-tabs.js";

const ACCESS = {
  open: [t("始终开通", "Always served")],
  allowed: [t("已开通", "Allowed"), "good"],
  member: [t("随所在群开通", "Through a group"), "good"],
  waiting: [t("待开通", "Waiting"), "warn"],
  denied: [t("已停止", "Denied"), "bad"],
};

const place = ({ chat, title, channel }) => [CHANNELS[channel] ?? channel, title && chat].filter(Boolean).join(" · ");

/** `act(action)` changes the chat. */
function permission({ access }, act, look) {
  if (access === "open") return null;
  const served = access === "allowed" || access === "member";
  return served ? button(t("停止服务", "Deny"), () => act("deny"), look) : button(t("开通", "Allow"), () => act("allow"), `${look}.primary`);
}

/** Draws again after each change, and puts the keyboard back where it was. */
async function redrawn(draw) {
  const page = h("div.page");
  const controls = () => [...page.querySelectorAll("a, button, input, select, summary")];
  async function redraw() {
    const content = await draw(redraw);
    const [place, { id }] = [controls().indexOf(document.activeElement), document.activeElement];
    fill(page, content);
    (id ? document.getElementById(id) : controls()[place])?.focus({ preventScroll: true });
  }
  await redraw();
  return page;
}

const acting = (chat, redraw) => (action, details) => change(chat, action, details).finally(redraw);
const subtabs = (entries, current, address) =>
  h("nav.tabs.sub", entries.map(([key, label]) => h("a", { href: address(key), "aria-current": key === current && "page" }, label)));

async function listing({ q = "", start = 0 }, redraw) {
  const data = await get("/api/chats", { q, start });
  const rows = data.chats.map((each) => [
    [h("a.id", { href: link("chats", { id: each.chat }) }, each.title ?? each.chat), h("div.muted.fine.id", place(each))],
    badge(...ACCESS[each.access]),
    h("td.wide", each.last && [h("div.clipped", `${each.speaker}${t("：", ": ")}${each.last}`), h("div.muted.fine", when(each.at))]),
    h("td.num.wide", number(each.messages)),
    h("td.num", permission(each, acting(each.chat, redraw), "small")),
  ]);
  const columns = [t("会话", "Chat"), t("状态", "Access"), h("th.wide", t("最近的消息", "Last message")), h("th.num.wide", t("消息数", "Messages")), ""];
  const none = q ? empty(t("没有这样的会话", "No chat has that in its name or id"))
    : empty(t("还没有会话", "No chats yet"), t("把机器人拉进群，或在“对话”页提一个问题，它就会出现在这里。", "Add the bot to a group, or ask something on the Chat page, and it appears here."));
  return card(null,
    (q || rows.length > 0) && searchBox(t("按群名或 ID 查找", "Find by name or id"), q, (text) => (location.hash = link("chats", { q: text }))),
    rows.length ? table(columns, rows) : none,
    pager(data, Number(start), (next) => link("chats", { q, start: next })));
}

async function everywhere() {
  const { decisions, agents } = await get("/api/decisions");
  return card(null, decisions.length
    ? h("ul.list", decisions.map((row) => decision(row, agents, null, { withChat: true })))
    : empty(t("还没有消息", "No messages yet")));
}

async function all(values, redraw) {
  const tab = values.tab === "decisions" ? values.tab : "all";
  return [
    heading(t("群聊", "Chats"), t("在这里做的改动与群里的命令相同，并记入该会话的 /log。", "A change here is the same as the chat's own command, and enters its /log.")),
    subtabs([["all", t("全部会话", "All chats")], ["decisions", t("各群最近的判断", "Latest decisions")]], tab, (key) => link("chats", { tab: key })),
    await (tab === "all" ? listing(values, redraw) : everywhere()),
  ];
}

async function one({ id, tab }, redraw) {
  const chat = await get("/api/chats/one", { chat: id });
  const [current, act] = [Object.hasOwn(TABS, tab) ? tab : "decisions", acting(id, redraw)];
  const about = [
    badge(...ACCESS[chat.access]), chat.muted && badge(t("已静音", "Muted"), "warn"),
    ` ${place(chat)} · ${number(chat.messages)} ${t("条消息", "messages")} · ${number(chat.tokens)} tokens`,
  ];
  const labels = Object.entries(TABS).map(([key, [label]]) => [key, key === "missed" && chat.missed.length ? `${label} ${chat.missed.length}` : label]);
  return [
    back(t("全部会话", "All chats"), link("chats")),
    heading(chat.title ?? id, about,
      h("a.button", { href: link("library", { chat: id }) }, t("资料", "Documents")),
      h("a.button", { href: link("funds", { chat: id }) }, t("基金数据", "Fund figures")),
      button(chat.muted ? t("解除静音", "Unmute") : t("静音", "Mute"), () => act(chat.muted ? "unmute" : "mute")),
      permission(chat, act, "")),
    subtabs(labels, current, (key) => link("chats", { id, tab: key })),
    TABS[current][1](chat, act, redraw),
  ];
}

export const chats = (values) => redrawn((redraw) => (values.id ? one : all)(values, redraw));
