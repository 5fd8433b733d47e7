// The sound of a new alert, on whichever of the floor's pages is open.
import { byId } from "/static/shared/page.js";
import { html, useState } from "/static/shared/ui.js";

const CHIME_KEY = "tableside-floor-chime";
const SECONDS = 0.8;
const isOn = () => localStorage.getItem(CHIME_KEY) === "on";
let sound;

// A browser may keep a page silent until it is tapped. Safari does so after every load and sleep.
function wakeSound() {
  if (isOn()) {
    sound ??= Object.assign(new AudioContext(), { onstatechange: showSilence });
    sound.resume();
  }
  showSilence();
}

function showSilence() {
  byId("silenced").hidden = !isOn() || sound?.state === "running";
}

export function chime() {
  if (!isOn()) return;
  wakeSound();
  const [tone, volume] = [new OscillatorNode(sound, { frequency: 880 }), new GainNode(sound, { gain: 0.3 })];
  volume.gain.exponentialRampToValueAtTime(0.001, sound.currentTime + SECONDS);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + SECONDS);
}

export function ChimeKey() {
  const [on, setOn] = useState(isOn);
  function toggle() {
    localStorage.setItem(CHIME_KEY, on ? "off" : "on");
    setOn(!on);
    wakeSound();
    chime();
  }
  return html`<button id="chime" aria-pressed=${on} onClick=${toggle}>Chime</button>`;
}

for (const type of ["click", "touchend", "keydown"]) document.addEventListener(type, wakeSound);
wakeSound();
