// What every page uses: requests, streams, notices and a refreshing picture.
import { askPin } from "./pin.js";

const SILENCE_MS = 3000;
const RETRY_MS = 1000;
const PATIENCE_MS = 30000;

export const byId = (id) => document.getElementById(id);
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const notice = byId("notice");
let noticeTimer;

export function notify(message) {
  notice.textContent = message;
  notice.hidden = false;
  // An open dialog would cover it otherwise.
  const dialog = document.querySelector("dialog[open]");
  (dialog ?? document.body).append(notice);
  dialog?.addEventListener("close", () => document.body.append(notice), { once: true });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), Math.max(4000, 70 * message.length));
}

// Resolves to the reply, or to null once the user has been told why there is none.
// What needs a higher role asks for its PIN, and is sent again with it.
async function request(path, { patience = PATIENCE_MS, ...options }, pin) {
  let response, reply;
  try {
    const headers = { "Content-Type": "application/json", ...(pin && { "Tableside-Pin": pin }) };
    response = await fetch(path, { ...options, headers, signal: AbortSignal.timeout(patience) });
    reply = await response.json();
  } catch {
    notify("There was no answer, so that may not have counted. Check the connection.");
    return null;
  }
  if (response.ok) return reply;
  if (response.status === 401) location.reload();
  else if (reply.needs && !pin) return askPin(reply.needs).then((typed) => typed && request(path, { patience, ...options }, typed));
  else notify(reply.error);
  return null;
}

export const get = (path) => request(path, {});
export const post = (path, body, patience) => request(path, { method: "POST", body: JSON.stringify(body), patience });

let wakeLock;

// Browsers allow this only on localhost or over HTTPS, and drop it when the page is hidden.
export async function stayAwake() {
  if (wakeLock?.released !== false) wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

// Follows server-sent events for good. `onLost` gets the reason whenever they stop.
// A hidden page rests, unless `whileHidden()`. Returns the function that asks that again.
export function follow(path, onData, onLost, whileHidden = () => false) {
  let stream, watchdog;
  const expect = (next, milliseconds) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(next, milliseconds);
  };

  function lose() {
    stream.close();
    onLost();
    expect(connect, RETRY_MS);
  }

  // An EventSource does not say why it was refused.
  async function findCause() {
    const asking = new AbortController();
    const response = await fetch(path, { signal: asking.signal }).catch(() => null);
    if (response?.status === 401) location.reload();
    else if (response && !response.ok) onLost((await response.json()).error);
    asking.abort();
  }

  function connect() {
    stream = new EventSource(path);
    stream.onerror = () => {
      if (stream.readyState === EventSource.CLOSED) findCause();
      lose();
    };
    stream.addEventListener("heartbeat", () => expect(lose, SILENCE_MS));
    stream.onmessage = (message) => {
      expect(lose, SILENCE_MS);
      onData(JSON.parse(message.data));
    };
    expect(lose, SILENCE_MS);
  }

  function stop() {
    stream?.close();
    stream = null;
    clearTimeout(watchdog);
  }

  function reconsider() {
    const wanted = !document.hidden || whileHidden();
    if (wanted && !stream) connect();
    if (wanted || !stream) return;
    stop();
    onLost();
  }

  document.addEventListener("visibilitychange", () => {
    // A tablet that slept, or a page brought back, holds an answer of unknown age.
    if (!document.hidden) stop();
    reconsider();
  });
  connect();
  return reconsider;
}

export function keepFresh(image, path, milliseconds) {
  const load = () => (image.src = `${path}?${Date.now()}`);
  image.onload = () => setTimeout(load, milliseconds);
  image.onerror = () => setTimeout(load, 1000);
  load();
}

byId("sign-out")?.addEventListener("click", async () => (await post("/sign-out", {})) && location.assign("/"));
