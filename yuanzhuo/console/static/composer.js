// Where a message is written. Nothing leaves it until the server has stored the message.
import { tooLarge } from "./api.js";
import { button, filePicker, fill, form, h, takesDrops, toast } from "./dom.js";
import { t } from "./language.js";

export const randomId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((each) => each.toString(36)).join("");

/** `send(message, onProgress)` stores it. */
export function composer(send, uploadBytes) {
  let [files, quoted, id] = [[], null, randomId()];
  const text = h("textarea", {
    rows: 2, "data-first": true, "aria-label": t("消息", "Message"),
    placeholder: t("像在群里一样提问，或输入 /help", "Ask a question, or type /help"),
  });
  const mention = h("input", { type: "checkbox" });
  const progress = h("progress", { hidden: true, "aria-label": t("上传进度", "Upload progress") });
  const extras = h("div.row");

  function update(newFiles, newQuoted) {
    [files, quoted, id] = [newFiles, newQuoted, randomId()];
    const chip = (label, drop) => button(`${label} ×`, drop, "small", { title: t("去掉", "Remove") });
    fill(extras,
      quoted && chip(t("回复 ", "Replying to ") + (quoted.speaker ?? t("圆桌", "Yuanzhuo")), () => update(files, null)),
      files.map((file) => chip(file.name, () => update(files.filter((other) => other !== file), quoted))));
    text.focus();
  }

  function attach(more) {
    const refusal = tooLarge([...files, ...more].reduce((sum, file) => sum + file.size, 0), uploadBytes);
    if (refusal) toast(refusal, "bad");
    else update([...files, ...more], quoted);
  }

  async function submit() {
    const typed = text.value;
    if (!typed.trim() && !files.length) return;
    progress.hidden = !files.length;
    try {
      await send({ id, text: typed, mention: mention.checked, quoted: quoted?.id ?? "", files }, (share) => (progress.value = share));
    } finally {
      progress.hidden = true;
    }
    text.value = text.value.replace(typed, ""); // keeps what was typed meanwhile
    update([], null);
  }

  const element = form("composer", submit, extras, text, progress, h("div.spread",
    h("div.row", filePicker(t("附件", "Attach"), attach, "quiet"),
      h("label.row.muted", { title: t("点名的消息一定会得到回答", "A mention is always answered") }, mention, t("@圆桌", "@Yuanzhuo"))),
    h("button.primary", t("发送", "Send"))));
  text.addEventListener("input", () => (id = randomId()));
  text.addEventListener("paste", (event) => {
    if (!event.clipboardData.getData("text") && event.clipboardData.files.length) attach([...event.clipboardData.files]);
  });
  text.addEventListener("keydown", (event) => {
    // The Enter that ends an input method's composition must not send. Safari marks it only by 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    element.requestSubmit();
  });
  return { element: takesDrops(element, attach), quote: (post) => update(files, post) };
}
