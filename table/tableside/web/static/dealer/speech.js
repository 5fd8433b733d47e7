// The spoken prompt. It is off until asked for, and each screen remembers its own choice.
import { notify } from "../shared/page.js";

const CHOICE = "tableside-speaks";
let said;

// Some of a browser's voices are services on the internet, and those are never used.
const localVoice = () => window.speechSynthesis?.getVoices().find(({ localService, lang }) => localService && lang.startsWith("en"));

export const isSpeaking = () => localStorage.getItem(CHOICE) === "yes";

function say(words) {
  const voice = localVoice();
  if (!voice) return;
  speechSynthesis.cancel();
  if (words) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
}

export function toggleSpeech() {
  if (!isSpeaking() && !localVoice()) return notify("This device has no English voice of its own. Install one in its settings.");
  localStorage.setItem(CHOICE, isSpeaking() ? "no" : "yes");
  say(isSpeaking() ? "Prompts will be spoken" : "");
}

// Each prompt is said once. One that is overtaken is cut off, so an old answer is never heard.
export function announce({ kind, headline }, turn) {
  const news = [turn, headline].join();
  if (news === said) return;
  said = news;
  if (isSpeaking()) say([null, "waiting", "paused"].includes(kind) ? "" : headline);
}

localVoice(); // browsers load their voices only once asked
