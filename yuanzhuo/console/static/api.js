import { queryOf, toast } from "./dom.js";
import { locale, t } from "./language.js";

/** With XMLHttpRequest, since fetch cannot tell how far an upload has got. */
export function call(method, path, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, path);
    request.responseType = "json";
    request.setRequestHeader("Accept-Language", locale);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error(t("连不上圆桌，它可能已经停止。", "Yuanzhuo does not answer. It may have stopped.")));
    request.onload = () => {
      if (request.status === 401) location.assign("/login");
      else if (request.status < 300) resolve(request.response);
      else reject(new Error(request.response?.error ?? t(`出错了（${request.status}），详情见日志。`, `Error ${request.status}: see the log.`)));
    };
    request.send(body);
  });
}

export const get = (path, values = {}) => call("GET", `${path}?${queryOf(values)}`);
export const post = (path, data = {}) => call("POST", path, JSON.stringify(data));

/** Changes a chat, and shows what its command answered. */
export async function change(chat, action, details = {}) {
  const receipt = await post("/api/chats/change", { chat, action, ...details });
  toast(receipt.said, receipt.changed ? "" : "warn");
  return receipt.changed;
}

export function tooLarge(bytes, most) {
  const limit = most >> 20;
  return bytes > most && t(`文件太大，超过了 ${limit} MB。`, `Too large: over ${limit} MB.`);
}
