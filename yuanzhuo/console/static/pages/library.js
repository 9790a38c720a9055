import { call, change, get, tooLarge } from "../api.js";
import { back, badge, button, card, confirmed, empty, filePicker, fill, h, heading, link, pager, searchBox, table, takesDrops, toast } from "../dom.js";
import { number, t } from "../language.js";

export const pageLabel = (page) => page && t(`第 ${page} 页`, `p. ${page}`);

/** With each occurrence of `sought` marked. */
export function passage({ text, page, headings, ocr }, sought) {
  const pieces = sought ? text.split(sought) : [text];
  const place = [headings.join(" › "), pageLabel(page), ocr && "OCR"].filter(Boolean).join(" · ");
  return h("li", h("p.muted.fine", place),
    h("p.plain.passage", pieces.map((piece, index) => [index > 0 && h("mark", sought), piece])));
}

async function reader({ id, chat = "", start, page, at }) {
  const data = await get(`/api/library/${Number(id)}`, { chat, start, page, at });
  const address = (next) => link("library", { id, chat, start: next });
  return h("div.page.reading", back(t("资料库", "Library"), link("library", { chat })),
    heading(data.title, pageLabel(page), (page || at) && h("a.button", { href: address(0) }, t("从头阅读", "Read from the start"))),
    card(null, h("ul.list", data.passages.map((each) => passage(each))), !page && pager(data, data.start, address)));
}

/** Enough of a hit to find it again in a document that has no pages. */
const opening = (text) => [...text.split("…").find((part) => part.trim()) ?? ""].slice(0, 60).join("");

async function hits(q, chat) {
  const found = await get("/api/library/search", { q, chat });
  if (!found.length) return empty(t("没有找到相关内容", "Nothing was found"));
  return h("ul.list", found.map((hit) => h("li",
    h("a", { href: link("library", { id: hit.document, chat, page: hit.page, at: !hit.page && opening(hit.text) }) }, hit.citation),
    h("p.plain.passage", hit.text))));
}

async function documents(chat, start, redraw) {
  const data = await get("/api/library", { chat, start });
  async function remove({ id, file, chat: owner }) {
    const text = t(`${file} 和从中读出的基金数据都会删除。`, `${file} will be removed, with any fund figures that were read from it.`);
    if (!(await confirmed(t("删除这份文件？", "Remove this document?"), text, t("删除", "Remove")))) return;
    if (owner) await change(owner, "remove_document", { number: id });
    else await call("DELETE", `/api/library/${id}`).then(() => toast(t(`已删除 ${file}。`, `${file} is removed.`)));
    await redraw();
  }
  const rows = data.documents.map((each) => [
    [h("a", { href: link("library", { id: each.id, chat }) }, each.title), h("div.muted.fine.id", each.file)],
    h("td.wide", each.shipped ? badge(t("自带", "Built in")) : each.chat ? badge(t("仅本会话", "This chat"), "warn") : badge(t("共享", "Shared"), "good")),
    h("td.num.wide", each.pages ? number(each.pages) : "—"),
    h("td.num.wide", number(each.passages)),
    h("td.num", !each.shipped && button(t("删除", "Remove"), () => remove(each), "small")),
  ]);
  const columns = [t("文件", "Document"), h("th.wide", t("范围", "Scope")), h("th.num.wide", t("页数", "Pages")), h("th.num.wide", t("段数", "Passages")), ""];
  const content = rows.length ? table(columns, rows) : empty(t("资料库是空的", "The library is empty"));
  return [data.upload_bytes, content, pager(data, start, (next) => link("library", { chat, start: next }))];
}

/** One file after another, each with its own line of progress. */
function uploader(mostBytes, done) {
  const lines = h("ul.list.card.uploads", { "aria-live": "polite" });
  let queue = Promise.resolve();
  async function send(file, state) {
    const bar = h("progress", { "aria-label": file.name, value: 0 });
    fill(state, bar);
    const onProgress = (share) => (share < 1 ? (bar.value = share) : fill(state, h("span.muted.thinking", t("正在读取…", "Reading…"))));
    try {
      const refusal = tooLarge(file.size, mostBytes);
      if (refusal) throw new Error(refusal);
      const added = await call("POST", `/api/library?${new URLSearchParams({ name: file.name })}`, file, onProgress);
      fill(state, badge(added.new ? t("已加入", "Added") : t("已有这份文件", "Already here"), "good"));
      state.parentNode.after(...added.notes.map((note) => h("p.muted.fine.plain", note)));
      await done();
    } catch (error) {
      fill(state, h("span.fault", error.message));
    }
  }
  function take(files) {
    for (const file of files) {
      const state = h("span", h("span.muted", t("排队中", "Waiting")));
      lines.append(h("li", h("div.spread", h("span.id", file.name), state)));
      queue = queue.then(() => send(file, state));
    }
  }
  return { lines, take, picker: filePicker(t("上传文件", "Upload files"), take, "primary") };
}

export async function library(values) {
  if (values.id) return reader(values);
  const { q = "", chat = "", start = 0 } = values;
  const results = h("div");
  async function redraw() {
    const [mostBytes, ...content] = await documents(chat, Number(start), redraw);
    fill(results, q ? await hits(q, chat) : content);
    return mostBytes;
  }
  const upload = uploader(await redraw(), redraw);
  const hint = chat ? t(`${chat} 能查到的文件。`, `What ${chat} can search.`)
    : t("所有会话都能查到这些文件。支持 PDF、Word、Excel、PowerPoint 和文本，可以直接拖进来。", "Every chat can search these. Drop in PDF, Word, Excel, PowerPoint or text files.");
  const page = h("div.page", chat && back(chat, link("chats", { id: chat })),
    heading(t("资料库", "Library"), hint, !chat && upload.picker), upload.lines,
    card(null, searchBox(t("搜索条文或问题", "Words or a question"), q, (text) => (location.hash = link("library", { chat, q: text }))), results));
  return chat ? page : takesDrops(page, upload.take);
}
