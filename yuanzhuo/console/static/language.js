// Each wording stands beside its translation, as in the Python code.
export const english = (localStorage.getItem("language") ?? navigator.language).startsWith("en");
export const locale = english ? "en-GB" : "zh-CN";
export const t = (zh, en) => (english ? en : zh);
export const number = (value) => value.toLocaleString(locale);

export function switchLanguage() {
  localStorage.setItem("language", t("en", "zh"));
  location.reload();
}

/** Unix seconds, as briefly as the distance from today allows. */
export function when(seconds) {
  if (!seconds) return "";
  const [date, now] = [new Date(seconds * 1000), new Date()];
  const day = date.toDateString() === now.toDateString() ? {} : { month: "short", day: "numeric" };
  const year = date.getFullYear() === now.getFullYear() ? {} : { year: "numeric" };
  return date.toLocaleString(locale, { ...year, ...day, hour: "2-digit", minute: "2-digit" });
}

export const CHANNELS = {
  telegram: "Telegram",
  feishu: t("飞书", "Feishu"),
  wecom: t("企业微信", "WeCom"),
  dingtalk: t("钉钉", "DingTalk"),
  web: t("网页", "Web"),
  local: t("终端与 API", "Terminal and API"),
};
