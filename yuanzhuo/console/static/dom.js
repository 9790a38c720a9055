// All text enters the page through text nodes. Nothing here, or anywhere, parses markup.
import { t } from "./language.js";

const SVG = "http://www.w3.org/2000/svg";
const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

function make(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(rest));
  return element;
}

/** h("p.note", {title: "…"}, "text", child). The attributes may be left out, and a false child is skipped. */
export const h = (spec, ...rest) => make((tag) => document.createElement(tag), spec, rest);
export const svg = (spec, ...rest) => make((tag) => document.createElementNS(SVG, tag), spec, rest);
export const fill = (element, ...children) => element.replaceChildren(...present(children));

const toasts = h("div.toasts", { role: "status" });
document.body.append(toasts);

export function toast(text, tone = "") {
  const note = h(`div.toast.${tone}`, { onclick: () => note.remove() }, text);
  fill(toasts, note);
  setTimeout(() => note.remove(), tone ? 12000 : 6000);
}

/** An event handler that runs once at a time, and says what went wrong. */
export const working = (work) => async (event) => {
  event.preventDefault();
  const source = event.currentTarget;
  if (source.ariaBusy) return;
  source.ariaBusy = "true";
  try {
    await work(event);
  } catch (error) {
    toast(error.message, "bad");
  } finally {
    source.ariaBusy = null;
  }
};

export const button = (label, work, look = "", attributes = {}) =>
  h(`button.${look}`, { type: "button", onclick: working(work), ...attributes }, label);
export const form = (look, work, ...children) => h(`form.${look}`, { onsubmit: working(work) }, children);
export const badge = (text, tone = "") => h(`span.badge.${tone}`, text);
export const empty = (title, hint) => h("div.empty", h("strong", title), hint && h("p", hint));
export const heading = (title, hint, ...actions) =>
  h("header.heading", h("div", h("h1", title), hint && h("p.muted", hint)), h("div.row", actions));
export const card = (title, ...children) => h("section.card", title && h("h2", title), children);
export const queryOf = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));
export const link = (page, values = {}) => `#/${page}?${queryOf(values)}`.replace(/\?$/, "");
export const back = (label, href) => h("a.back", { href }, `← ${label}`);
export const scrolling = (content) => h("div.scrolls", { tabindex: 0 }, content);

export function table(columns, rows, look = "") {
  const cell = (tag, content) => (content?.tagName === tag.toUpperCase() ? content : h(tag, content));
  const head = h("thead", h("tr", columns.map((title) => cell("th", title))));
  return scrolling(h(`table.${look}`, head, h("tbody", rows.map((row) => h("tr", row.map((each) => cell("td", each)))))));
}

export function searchBox(label, value, work) {
  const input = h("input", { type: "search", placeholder: label, "aria-label": label, value, maxlength: 1000 });
  return form("row.search", () => work(input.value.trim()), input, h("button", t("搜索", "Search")));
}

export function pager({ total, page }, start, address) {
  if (total <= page) return null;
  return h("nav.row.pager", { "aria-label": t("分页", "Pages") },
    start > 0 && h("a", { href: address(Math.max(0, start - page)) }, t("上一页", "Previous")),
    h("span.muted", `${start + 1}–${Math.min(start + page, total)} / ${total}`),
    start + page < total && h("a", { href: address(start + page) }, t("下一页", "Next")));
}

export function dialog(title, ...children) {
  const close = button("×", () => box.close(), "quiet", { "aria-label": t("关闭", "Close") });
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h("header", h("h2", title), close), h("div.inside", children));
  box.addEventListener("click", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

export function confirmed(title, text, verb) {
  return new Promise((resolve) => {
    const box = dialog(title, h("p", text), h("div.row.end",
      button(t("取消", "Cancel"), () => box.close()), button(verb, () => box.close("yes"), "danger")));
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

/** Calls `take` with the files that are dropped on the element. */
export function takesDrops(element, take) {
  element.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  element.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
  return element;
}

export function filePicker(label, take, look) {
  const input = h("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    take([...input.files]);
    input.value = "";
  });
  return [button(label, () => input.click(), look), input];
}
