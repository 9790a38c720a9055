import { call, get, post } from "../api.js";
import { back, badge, button, card, confirmed, fill, form, h, heading, link, toast } from "../dom.js";
import { t } from "../language.js";
import { reasons, verdict } from "../why.js";

const ORIGINS = { edited: t("已修改", "Edited"), added: t("自建", "Yours") };
const COMMAS = t("用逗号分隔", "With commas between");
// Each is [name, label, hint, rows]. A field with no rows is one line.
const MAIN = [
  ["id", "ID", t("如 tax，保存后不能修改", "Such as tax. It cannot change later")],
  ["name", t("名称", "Name")],
  ["name_en", t("英文名称", "English name")],
  ["aliases", t("别名", "Aliases"), COMMAS],
  ["description", t("简介", "Description"), "", 2],
  ["description_en", t("英文简介", "English description"), "", 2],
  ["persona", t("人设", "Persona"), t("给模型的说明", "What the model is told"), 5],
  ["triggers", t("触发词", "Triggers"), t("指向这位专家的术语，用逗号分隔", "Terms that point to this agent, with commas between"), 4],
  ["examples", t("示例问题", "Example questions"), t("每行一条；越多，判断越准", "One to a line. More of them make routing better"), 8],
];
const MORE = [
  ["kind", t("类别", "Kind"), "expert, room, skill, coordinator, writer"],
  ["model", t("专用模型", "Its own model"), t("留空则用默认模型", "Empty for the default")],
  ["fallbacks", t("转交给", "Fallbacks"), t("其他成员的 ID", "Other agents' ids")],
  ["max_parts", t("一次最多几个请求", "Most requests in a task")],
  ["commands", t("命令", "Commands"), t("不带斜杠", "Without the slash")],
  ["extensions", t("文件扩展名", "File extensions"), COMMAS],
  ["inputs", t("输入", "Inputs"), COMMAS],
  ["outputs", t("输出", "Outputs"), COMMAS],
  ["lexicon", t("领域词汇", "Lexicon"), COMMAS, 4],
  ["skills", t("擅长", "Skills"), COMMAS, 2],
  ["weak_areas", t("不擅长", "Weak areas"), COMMAS, 2],
  ["documents", t("专属资料", "Its documents"), t("每行一条", "One to a line"), 2],
  ["self_assessment_prompt", t("自评提示", "Self-assessment prompt"), "", 2],
  ["constraints", t("约束", "Constraints"), "YAML", 5],
  ["checklists", t("核查清单", "Checklists"), "YAML", 8],
];

function listing(all) {
  const tile = ({ id, name, summary, origin }) => h("a.card.tile", { href: link("agents", { id }) },
    h("div.spread", h("strong", name), ORIGINS[origin] && badge(ORIGINS[origin], "warn")),
    h("code.muted.fine", id), h("p.muted", summary));
  const tiles = (experts) => h("div.tiles", all.filter(({ kind }) => (kind === "expert") === experts).map(tile));
  return h("div.page",
    heading(t("专家", "Agents"), t("这里的改动对所有会话生效。", "A change here applies to every chat."),
      h("a.button.primary", { href: link("agents", { add: 1 }) }, t("＋ 新建专家", "+ Add an expert"))),
    tiles(true), h("h2", t("主持人、活动与技能", "The coordinator, rooms and skills")), tiles(false));
}

function editor(agent, profile) {
  const fields = new Map();
  function field([name, label, hint, rows]) {
    const attributes = { id: `field-${name}`, "aria-describedby": `fault-${name}`, readonly: name === "id" && Boolean(agent) };
    const input = rows ? h("textarea", { ...attributes, rows }) : h("input", attributes);
    const fault = h("p.fault", { id: `fault-${name}` });
    input.value = profile[name] ?? "";
    fields.set(name, { input, fault });
    return h(`div.field.${rows ? "whole" : ""}`, h("div", h("label", { for: input.id }, label), h("span.muted.fine", hint)), input, fault);
  }
  const more = h("details", h("summary", t("更多", "More")), h("div.fields", MORE.map(field)));
  const shown = h("div.fields", MAIN.map(field));

  /** Gives nothing if a field is at fault. */
  async function submit(path, extra) {
    const filled = Object.fromEntries([...fields].map(([name, { input }]) => [name, input.value]));
    const { faults = {}, ...result } = await post(path, { editing: agent?.id ?? "", form: filled, ...extra });
    for (const [name, { input, fault }] of fields) [fault.textContent, input.ariaInvalid] = [faults[name] ?? "", name in faults];
    if (!Object.keys(faults).length) return result;
    more.open ||= MORE.some(([name]) => name in faults);
    shown.parentNode.querySelector("[aria-invalid=true]")?.focus();
    return null;
  }

  async function save() {
    if (!(await submit("/api/agents"))) return;
    toast(t("已保存，立即生效。", "Saved, and in effect now."));
    location.hash = link("agents");
  }

  const undo = agent?.origin === "added" ? t("删除", "Delete") : t("恢复自带档案", "Restore the built-in profile");
  async function remove() {
    if (!(await confirmed(undo, t("你保存的档案会被删除，无法找回。", "The profile that you saved will be deleted for good."), undo))) return;
    await call("DELETE", `/api/agents/${agent.id}`);
    location.hash = link("agents");
  }

  return h("div.page", back(t("全部专家", "All agents"), link("agents")), heading(agent?.name ?? t("新建专家", "A new expert")),
    h("div.editor",
      form("card", save, shown, more, h("div.row.end",
        ORIGINS[agent?.origin] && button(undo, remove), h("button.primary", t("保存", "Save")))),
      trial(submit)));
}

function trial(submit) {
  const label = t("试一句话", "Try a sentence");
  const [input, result] = [h("input", { "aria-label": label, required: true, maxlength: 1000 }), h("div.stack", { "aria-live": "polite" })];
  const outcome = (title, why) => h("div.outcome", h("div.spread", h("h3", title), verdict(why)), reasons(why));
  async function run() {
    fill(result, h("p.muted.thinking", t("正在学习这份草稿，需要几秒钟…", "Learning this draft takes a few seconds…")));
    let tried;
    try {
      tried = await submit("/api/trials", { text: input.value });
    } finally {
      fill(result, tried && [outcome(t("按这份草稿", "With this draft"), tried.draft), outcome(t("按现在的档案", "As things stand"), tried.saved)]);
    }
  }
  return card(label,
    h("p.muted.fine", t("看看它在群里不点名时会交给谁。不会保存任何改动。", "See who would take it in a group, with no mention. Nothing is saved.")),
    form("row.search", run, input, h("button", t("试一试", "Try"))), result);
}

export async function agents({ id, add }) {
  if (add) return editor(null, {});
  const all = await get("/api/agents");
  return id ? editor(all.find((each) => each.id === id), await get(`/api/agents/${encodeURIComponent(id)}`)) : listing(all);
}
