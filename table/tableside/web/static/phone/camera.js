// Sends the rear camera to the table as JPEG frames, and starts again after any interruption.
import { byId, stayAwake } from "../shared/page.js";
import { quarterTurns, screenAngle } from "./turning.js";

const GAP_MS = 55; // about 15 frames a second are enough
const ENCODERS = 3; // so that one frame is encoded while others are on their way
const PATIENCE_MS = 4000;
const RETRY_MS = 1000;
const TURNING_MS = 700; // the screen and the picture do not turn at the same moment
const RATE_SECONDS = 2;

const video = document.querySelector("video");
const idle = Array.from({ length: ENCODERS }, () => new Worker(new URL("encoder.js", import.meta.url)));
let wanted = true;
let opening = false;
let [framedAt, due, sent, size] = [0, 0, 0, ""];

const waitFor = (milliseconds) => (due = Math.max(due, performance.now() + milliseconds));
const closeCamera = () => video.srcObject?.getTracks().forEach((track) => track.stop());

function say(headline, advice, tone = "poor") {
  if (byId("status").textContent !== headline) Object.assign(byId("status"), { textContent: headline, className: tone });
  byId("advice").textContent = advice;
}

// For what only a person can put right.
function giveUp(headline, advice) {
  wanted = false;
  closeCamera();
  say(headline, advice);
  byId("again").hidden = false;
}

async function openCamera() {
  opening = true;
  closeCamera();
  try {
    const most = { ideal: Number(byId("size").value) };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: most, height: { ideal: most.ideal * 0.75 }, resizeMode: "none" } });
    video.play().catch(() => {}); // if it does not play, it is opened again
  } catch ({ name }) {
    if (name === "NotAllowedError") giveUp("The camera is not allowed", "Allow it for this page in the browser's settings.");
    else say("The camera cannot be opened", "Close any other app that is using it. This page keeps trying.");
  }
  [opening, framedAt] = [false, performance.now()];
}

async function upload(jpeg, takenAt) {
  const options = { method: "POST", body: jpeg, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(`/camera/frame?at=${takenAt / 1000}`, options).catch(() => null);
  if (response?.ok) {
    sent += 1;
    if (wanted) say("The table can see", "Fix the phone above the table, looking down, with the whole table in view. Keep it on charge, with this page open.", "good");
  } else if (response?.status !== 429) {
    waitFor(RETRY_MS);
    const { error } = (await response?.json().catch(() => null)) ?? {};
    if (response?.status === 401) giveUp("Not paired", error);
    else if (wanted) say("The table gets no picture", error ?? "Check the Wi-Fi. This page keeps trying; if that does not help, reload it.");
  }
}

async function send(encoder) {
  const takenAt = Date.now();
  const frame = await createImageBitmap(video);
  const turns = quarterTurns(screenAngle(), frame.width, frame.height);
  const encoded = new Promise((resolve) => (encoder.onmessage = ({ data }) => resolve(data)));
  encoder.postMessage({ frame, turns, longestSide: Number(byId("size").value) }, [frame]);
  const result = await encoded;
  if (!result) return say("This phone cannot make so large a picture", "Choose a smaller one below.");
  size = result.size;
  await upload(result.jpeg, takenAt);
}

function onFrame() {
  video.requestVideoFrameCallback(onFrame);
  framedAt = performance.now();
  if (!wanted || framedAt < due || !idle.length) return;
  waitFor(GAP_MS);
  const encoder = idle.pop();
  send(encoder).catch(() => {}).finally(() => idle.push(encoder)); // the camera may close under a frame
}

// A lock, a call or another app stops the camera, and not every phone says so.
function keepGoing() {
  if (document.hidden || !wanted) return;
  stayAwake();
  if (!opening && (!video.srcObject?.active || performance.now() - framedAt > PATIENCE_MS)) openCamera();
}

function showRate() {
  byId("rate").textContent = sent ? `${size}, ${Math.round(sent / RATE_SECONDS)} frames a second` : "";
  sent = 0;
}

function startAgain() {
  wanted = byId("again").hidden = true;
  closeCamera();
  keepGoing();
}

byId("size").value = localStorage.size ?? byId("size").value;
byId("size").onchange = () => {
  localStorage.size = byId("size").value;
  startAgain();
};
byId("again").onclick = startAgain;
if (window.OffscreenCanvas && video.requestVideoFrameCallback && navigator.mediaDevices) {
  screen.orientation.onchange = video.onresize = () => waitFor(TURNING_MS);
  document.onvisibilitychange = keepGoing;
  video.requestVideoFrameCallback(onFrame);
  setInterval(keepGoing, RETRY_MS);
  setInterval(showRate, RATE_SECONDS * 1000);
  keepGoing();
} else {
  say("This browser cannot be a camera", "Open the code in Chrome, or in Safari on iOS 16.4 or later.");
}
