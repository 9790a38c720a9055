// One message of a conversation.
import { badge, button, dialog, h, table } from "./dom.js";
import { t, when } from "./language.js";
import { reasons, teaching, verdict } from "./why.js";

const TAGS = new Set(["p", "ul", "ol", "li", "blockquote", "strong", "em", "hr", "br", "h3", "code", "pre"]);
const FIGURE = /^[-+−—]?[\d,.]*\s*(%|[万亿]?元|倍)?$/;

function cited(text, sources) {
  return text.split(/(\[\d{1,3}\])/).map((piece) => {
    const source = sources.find(({ number }) => piece === `[${number}]`);
    if (!source) return piece;
    const open = () => dialog(source.citation, h("p.plain.passage", source.text));
    return button(source.number, open, "cite", { title: source.citation, "aria-label": `${piece} ${source.citation}` });
  });
}

function grid([head, ...rows], sources) {
  const isFigures = head.map((_, column) => rows.every((row) => FIGURE.test(row[column].join(""))));
  const cells = (tag, row) => row.map((cell, column) => h(`${tag}.${isFigures[column] ? "num" : ""}`, nodes(cell, sources)));
  return table(cells("th", head), rows.map((row) => cells("td", row)));
}

function nodes(tree, sources) {
  return tree.map((node) => {
    if (typeof node === "string") return cited(node, sources);
    if (node.tag === "table") return grid(node.rows, sources);
    const children = nodes(node.children, node.tag === "pre" || node.tag === "code" ? [] : sources);
    if (node.tag === "a") return h("a", { href: node.href, title: node.href, target: "_blank", rel: "noopener noreferrer" }, children);
    return h(TAGS.has(node.tag) ? node.tag : "p.plain", { start: node.start }, children);
  });
}

function attachment({ name, address }) {
  if (!name.endsWith(".png")) return h("a.file", { href: address, download: name }, `↓ ${name}`);
  return h("a.picture", { href: address, download: name }, h("img", { src: address, alt: name }));
}

/** `actions` has press(post, index), reply(post) and ask(text). A draft has no `at`, and needs none. */
export function reply(post, actions) {
  const speaker = post.speaker ?? t("圆桌", "Yuanzhuo");
  return h(post.unasked ? "article.reply.unasked" : "article.reply",
    h("span.avatar", { "aria-hidden": "true" }, [...speaker][0]),
    h("div.bubble",
      h("header.row", h("strong", speaker), h("span.muted.fine", when(post.at)),
        post.popup && badge(t("仅你可见", "Only for you"), "warn"),
        post.at && !post.popup && button(t("回复", "Reply"), () => actions.reply(post), "quiet.small.aside")),
      h("div.prose", nodes(post.body, post.sources ?? [])),
      post.files?.length > 0 && h("div.row", post.files.map(attachment)),
      post.buttons?.length > 0 && h("div.row", post.buttons.map(({ label, live }, index) =>
        button(label, () => actions.press(post, index), "choice", { disabled: !live })))));
}

function explanation(post, agents, actions) {
  if (!post.judged) {
    const isCommand = /^[/／]/.test(post.text);
    return isCommand && h("span.muted.fine", t("命令，不经过路由", "A command, so not routed"));
  }
  const { why } = post.judged;
  const silent = why.action === "silent";
  return h("details.why",
    h("summary.fine", verdict(why), " ", silent ? why.reason : t("为什么？", "Why?")),
    h("div.card", reasons(why), teaching(post.judged, agents),
      silent && !post.mention && post.text && h("p", button(t("点名再问一次", "Ask the panel directly"), () => actions.ask(post.text), "small"))));
}

export function own(post, agents, actions) {
  if (post.pressed) return h("article.own", h("span.muted.fine", t(`你选择了“${post.text}”`, `You chose “${post.text}”`)));
  return h("article.own",
    h("div.bubble",
      post.quoted && h("p.quoted.fine", post.quoted),
      h("p.plain", post.mention && h("strong", t("@圆桌 ", "@Yuanzhuo ")), post.text),
      post.files.length > 0 && h("div.row", post.files.map((name) => h("span.file", name)))),
    explanation(post, agents, actions));
}
