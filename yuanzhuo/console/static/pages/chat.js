import { call, change, get, post } from "../api.js";
import { composer, randomId } from "../composer.js";
import { button, confirmed, fill, h, link } from "../dom.js";
import { t, when } from "../language.js";
import { own, reply } from "../posts.js";

const [BUSY_MS, IDLE_MS, STEP, MOST] = [250, 2500, 50, 5000];

function welcome({ starters, has_model: hasModel }, ask) {
  return h("div.welcome",
    h("h1", t("请圆桌的专家来看看", "Put a question to the panel")),
    h("p.muted", t("这里就像一个群：合适的专家会回答，闲聊则没人打扰。每条消息都能看到原因。",
      "This works like a group. The right expert answers, small talk gets silence, and each message shows why.")),
    !hasModel && h("p.notice", t("还没有配置模型，所以回答只有资料原文、核查清单和计算结果。运行 yuanzhuo init 可以配置。",
      "No model is set, so answers hold passages, checklists and calculations only. Run yuanzhuo init to set one.")),
    h("div.starters", starters.map(({ title, text }) => button([h("strong", title), h("span", text)], () => ask(text), "starter"))));
}

function sidebar(id) {
  const list = h("nav", { "aria-label": t("对话列表", "Conversations") });
  const toggle = button(t("全部对话", "Conversations"), () => (toggle.ariaExpanded = toggle.ariaExpanded !== "true"), "narrow", { "aria-expanded": "false" });
  let limit = STEP;

  async function remove(name) {
    const text = t("它的消息、回答和上传的文件都会删除，无法找回。", "Its messages, answers and uploads will be erased for good.");
    if (!(await confirmed(t("删除这个对话？", "Delete this conversation?"), text, t("删除", "Delete")))) return;
    await change(`web:${name}`, "forget");
    if (name === id) location.hash = link("chat", { id: randomId() });
    else await refresh();
  }

  async function refresh() {
    const { conversations, more } = await get("/api/conversations", { limit });
    fill(list,
      conversations.map((each) => h("div.entry",
        h("a", { href: link("chat", { id: each.id }), "aria-current": each.id === id && "page" },
          h("span", each.title || "…"), h("span.muted.fine", when(each.at))),
        button("×", () => remove(each.id), "quiet.small.aside", { "aria-label": t(`删除 ${each.title}`, `Delete ${each.title}`) }))),
      !conversations.length && h("p.muted.fine", t("对话会保存在这里。", "Conversations are kept here.")),
      more && limit < MOST && button(t("更多", "More"), () => ((limit += STEP), refresh()), "quiet"));
  }

  const start = button(t("＋ 新对话", "+ New conversation"), () => (location.hash = link("chat", { id: randomId() })));
  return { element: h("aside.side", start, toggle, list), refresh };
}

/** Makes `parent` hold `wanted`, touching only what differs, so that focus and open explanations stay. */
function arrange(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => parent.children[index] !== child && parent.insertBefore(child, parent.children[index] ?? null));
}

export async function chat(values, signal) {
  const id = /^[a-z0-9]{1,32}$/.test(values.id ?? "") ? values.id : (sessionStorage.getItem("conversation") ?? randomId());
  sessionStorage.setItem("conversation", id);
  history.replaceState(null, "", link("chat", { id }));
  const address = `/api/conversations/${id}`;
  const [about, side] = [await get("/api/welcome"), sidebar(id)];
  const [posts, pending] = [h("div.posts", { role: "log" }), h("div.posts")];
  const column = h("div.column", posts, pending);
  const scroller = h("div.thread", { tabindex: 0, "aria-label": t("消息记录", "Messages") }, column);
  let [built, seen, limit, timer, round, following] = [new Map(), "", STEP, 0, 0, true];

  async function send({ files = [], ...fields }, onProgress) {
    const data = new FormData();
    for (const [name, value] of Object.entries(fields)) data.append(name, value);
    for (const file of files) data.append("file", file);
    await call("POST", `${address}/messages`, data, onProgress);
    following = true;
    poll();
  }

  const writer = composer(send, about.upload_bytes);
  const actions = {
    reply: writer.quote,
    ask: (text) => send({ text, mention: true }),
    async press(pressed, index) {
      await post(`${address}/presses`, { post: pressed.id, button: index });
      following = true;
      await poll();
    },
  };
  const opening = welcome(about, actions.ask);
  const earlier = button(t("更早的消息", "Earlier messages"), () => ((limit += STEP), (following = false), poll()), "quiet");

  function show(state) {
    if (state.posts) {
      built = new Map(state.posts.map((each) => {
        const key = JSON.stringify(each);
        return [key, built.get(key) ?? (each.mine ? own(each, state.agents, actions) : reply(each, actions))];
      }));
      arrange(posts, built.size ? [...(state.more && limit < MOST ? [earlier] : []), ...built.values()] : [opening]);
    }
    fill(pending, state.draft ? reply(state.draft) : state.busy && h("p.muted.thinking", t("正在处理…", "Working…")));
  }

  async function poll() {
    clearTimeout(timer);
    const mine = ++round;
    let pause = IDLE_MS;
    try {
      const state = await get(address, { limit, seen });
      if (mine !== round) return;
      show(state);
      if (state.version !== seen) await side.refresh();
      seen = state.version;
      if (state.busy) pause = BUSY_MS;
    } catch (error) {
      fill(pending, h("p.notice", { role: "alert" }, error.message));
    }
    if (mine === round && !signal.aborted) timer = setTimeout(poll, pause);
  }

  /** To the end, but never past the last question or reminder: a long answer is read from its start. */
  function follow() {
    const asked = [...posts.querySelectorAll(".own, .unasked")].at(-1);
    if (following && asked) scroller.scrollTop = Math.max(scroller.scrollTop, asked.offsetTop - 16);
  }

  let lastTop = 0;
  scroller.addEventListener("scroll", () => {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    following = atEnd || (following && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
  });
  scroller.addEventListener("click", (event) => event.target.closest("summary") && (following = false));
  new ResizeObserver(follow).observe(column);
  signal.addEventListener("abort", () => clearTimeout(timer));
  await poll();
  return h("div.chat", side.element, h("section.talk", scroller, h("div.column", writer.element)));
}
