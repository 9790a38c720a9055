// The frame, and which page the address names. A page is `async (values, signal) => nodes`.
import { post } from "./api.js";
import { button, empty, fill, h, link } from "./dom.js";
import { locale, switchLanguage, t } from "./language.js";
import { agents } from "./pages/agents.js";
import { chat } from "./pages/chat.js";
import { chats } from "./pages/chats.js";
import { funds } from "./pages/funds.js";
import { library } from "./pages/library.js";
import { overview } from "./pages/overview.js";

const PAGES = {
  chat: [t("对话", "Chat"), chat],
  overview: [t("概览", "Overview"), overview],
  chats: [t("群聊", "Chats"), chats],
  agents: [t("专家", "Agents"), agents],
  library: [t("资料库", "Library"), library],
  funds: [t("基金", "Funds"), funds],
};
const main = h("main", { tabindex: -1 });
const tabs = h("nav.tabs", { "aria-label": t("页面", "Pages") });
let visit = new AbortController();

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [path, query] = location.hash.slice(2).split("?");
  const name = Object.hasOwn(PAGES, path) ? path : "chat";
  const [title, page] = PAGES[name];
  document.title = `${title} · ${t("圆桌", "Yuanzhuo")}`;
  document.querySelectorAll("dialog").forEach((each) => each.close());
  fill(tabs, Object.entries(PAGES).map(([key, [label]]) =>
    h("a", { href: link(key), "aria-current": key === name && "page" }, label)));
  main.ariaBusy = "true";
  const content = await page(Object.fromEntries(new URLSearchParams(query)), signal).catch((error) =>
    h("div.page", { role: "alert" }, empty(error.message), h("p.centred", button(t("重试", "Try again"), show))));
  if (signal.aborted) return;
  fill(main, content);
  main.ariaBusy = null;
  main.scrollTop = 0;
  const typing = matchMedia("(pointer: fine)").matches && main.querySelector("[data-first]");
  (typing || main).focus({ preventScroll: true });
}

async function signOut() {
  await post("/logout");
  location.assign("/login");
}

document.documentElement.lang = locale;
document.body.prepend(
  h("header.top",
    h("a.brand", { href: link("chat") }, h("img", { src: "/static/mark.svg", alt: "" }), t("圆桌", "Yuanzhuo")),
    tabs,
    h("div.row",
      button(t("English", "中文"), switchLanguage, "quiet", { lang: t("en", "zh-CN") }),
      button(t("退出", "Sign out"), signOut, "quiet"))),
  main,
);
addEventListener("hashchange", show);
show();
