import { get } from "../api.js";
import { line } from "../charts.js";
import { back, button, card, dialog, empty, fill, h, heading, link, scrolling, table } from "../dom.js";
import { locale, t } from "../language.js";
import { pageLabel, passage } from "./library.js";

// With a chat in the address, its own uploads count too, and every link keeps it.
const scope = () => ({ chat: new URLSearchParams(location.hash.split("?")[1]).get("chat") ?? "" });
const within = (page, values) => link(page, { ...scope(), ...values });

async function source({ file, page, document: id }, sought) {
  const name = [file, pageLabel(page)].filter(Boolean).join(" · ");
  const shown = id && page ? (await get(`/api/library/${id}`, { page, ...scope() })).passages : [];
  return h("section", h("h3", id ? h("a", { href: within("library", { id, page: page ?? "" }) }, name) : name),
    h("ul.list", shown.map((each) => passage(each, sought))));
}

/** A figure that opens the pages that it was read or worked out from. */
function figure(title, { text, when, sources, printed, partial }) {
  if (!sources) return text;
  async function open() {
    const pages = await Promise.all(sources.map((each) => source(each, printed)));
    dialog(`${title} ${when}${t("：", ": ")}${text}`,
      partial && h("p.notice", t("基金在这一期间内成立，所以期间不完整。", "The fund was founded within this period, so it is a partial one.")), pages)
      .querySelector("mark")?.scrollIntoView({ block: "center" });
  }
  return button(partial ? `${text}*` : text, open, "sourced", { title: t("查看出处", "See the source") });
}

/** A missing figure comes last in both directions. */
function compare(a, b, direction) {
  const missing = (a.text === "—") - (b.text === "—");
  return missing || direction * (a.value === null ? a.text.localeCompare(b.text, locale) : a.value - b.value);
}

function comparables({ columns, rows, footer }) {
  const body = h("tbody");
  const cell = (tag, column, ...rest) => h(column ? `${tag}.num` : tag, ...rest);
  const draw = () => fill(body, rows.map(({ code, cells }) => h("tr", cells.map((each, column) =>
    cell("td", column, column ? figure(`${code} ${columns[column]}`, each) : h("a", { href: within("funds", { code }) }, each.text))))));
  const heads = columns.map((title, column) => cell("th", column, button(title, () => {
    const direction = heads[column].ariaSort === "descending" ? 1 : -1;
    heads.forEach((head) => (head.ariaSort = null));
    heads[column].ariaSort = direction > 0 ? "ascending" : "descending";
    rows.sort((a, b) => compare(a.cells[column], b.cells[column], direction));
    draw();
  }, "sort")));
  draw();
  return scrolling(h("table.funds", h("thead", h("tr", heads)), body,
    h("tfoot", h("tr", footer.map((text, column) => cell("td", column, text))))));
}

function trend({ title, asset, points }) {
  const name = [title, asset].filter(Boolean).join(" · ");
  const last = points.at(-1);
  const rows = [...points].reverse().map((point) => [point.when, h("td.num", figure(name, point))]);
  return card(null,
    h("div.spread", h("h2", name), h("span.num", h("span.muted.fine", `${last.when} `), figure(name, last))),
    points.length > 1 && [
      line(name, points, last.text.endsWith("%")),
      h("details", h("summary.fine", t(`全部 ${points.length} 期`, `All ${points.length} figures`)),
        table([t("期间", "When"), h("th.num", title)], rows)),
    ]);
}

const unpriced = (others) => card(t("还没有收盘价的基金", "Funds with no closing price yet"),
  h("p.muted", t("可比表需要收盘价：把行情表上传到资料库即可。已有的数据可以点开查看。",
    "The comparables need a closing price, so upload a table of prices to the library. Open a fund to see the figures that are held.")),
  h("div.tiles", others.map(({ code, name }) => h("a", { href: within("funds", { code }) }, name))));

const isWarning = (note) => note.startsWith("⚠");
const HINT = t("点击数字可以查看它的出处。", "Click a figure to see where it came from.");

export async function funds({ code, chat, type = "" }) {
  if (code) {
    const { name, trends } = await get(`/api/funds/${encodeURIComponent(code)}`, scope());
    const grid = (charted) => h("div.pair.ragged", trends.filter(({ points }) => points.length > 1 === charted).map(trend));
    return h("div.page", back(t("可比基金", "Comparable funds"), within("funds")), heading(name, HINT), grid(true), grid(false));
  }
  const data = await get("/api/funds", { type, ...scope() });
  const kinds = h("select", { "aria-label": t("资产类型", "Asset type"), onchange: () => (location.hash = within("funds", { type: kinds.value })) },
    [{ id: "", name: t("全部类型", "All types") }, ...data.types].map(({ id, name }) => h("option", { value: id, selected: id === type }, name)));
  const none = [
    empty(type ? t("没有这一类基金的数据", "No fund of this type is held") : t("还没有基金数据", "No fund figures yet"),
      t("把定期报告、价格表或分红表上传到资料库，数据就会出现在这里。", "Upload periodic reports, or tables of prices or dividends, to the library, and their figures appear here.")),
    h("p.centred", h("a.button", { href: link("library") }, t("去上传", "Go to the library"))),
  ];
  const [held, waiting] = [data.rows.length > 0, data.others.length > 0];
  return h(held ? "div.page.broad" : "div.page", chat && back(chat, link("chats", { id: chat })),
    heading(t("可比基金", "Comparable funds"), held && HINT, (held || waiting || type) && kinds),
    data.notes.filter(isWarning).map((note) => h("p.notice", note)),
    (held || !waiting) && card(null, held ? [comparables(data), h("ul.notes.muted.fine", data.notes.map((note) => !isWarning(note) && h("li", note)))] : none),
    waiting && unpriced(data.others));
}
