// What every page uses: elements, requests, notices and a refreshing picture.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Rebuilding keys that have not changed would lose a tap that is halfway down.
export function rebuild(parent, data, build) {
  const signature = JSON.stringify(data);
  if (parent.dataset.signature === signature) return;
  parent.dataset.signature = signature;
  parent.replaceChildren(...build());
}

let noticeTimer;

export function notify(message) {
  const notice = byId("notice");
  notice.textContent = message;
  notice.hidden = false;
  // An open dialog would cover it otherwise.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 4000);
}

// Resolves to the reply, or to null once the user has been told why there is none.
export async function post(path, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const reply = await response.json();
    if (response.ok) return reply;
    notify(reply.error);
  } catch {
    notify("The table did not answer, so that may not have counted. Check the connection.");
  }
  return null;
}

export function keepFresh(image, path, milliseconds) {
  const load = () => (image.src = `${path}?${Date.now()}`);
  image.onload = () => setTimeout(load, milliseconds);
  image.onerror = () => setTimeout(load, 1000);
  load();
}
