// More: what a dealer needs now and then.
import { isSpeaking, toggleSpeech } from "../speech.js";
import { openDialog, sendForThisTurn, table } from "../table.js";
import { openAccidents, redeal } from "./accidents.js";
import { Actions } from "./actions.js";
import { cashGameChoices } from "./cash-game.js";
import { openDeckCheck } from "./deck-check.js";
import { openGroupedMenu } from "./menu.js";
import { openRules, Shortcuts } from "./reference.js";

const toggleFullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

function forTheHand() {
  const { clock, camera, actions } = table.state;
  const send = sendForThisTurn();
  return [
    ["Something went wrong", openAccidents],
    [clock ? "Stop the clock" : "Call the clock", () => send("clock", { on: !clock })],
    ...cashGameChoices(send),
    actions.length > 0 && ["This hand's actions", () => openDialog(Actions)],
    ["Misdeal", () => redeal(send, "Is it a misdeal?")],
    ["The floor voids the hand", () => redeal(send, "Void this hand?", { floor: true })],
    camera !== "none" && ["Check the deck", openDeckCheck],
  ];
}

export function openMore() {
  const forTheScreen = [
    ["Search the rules", openRules],
    [isSpeaking() ? "Stop speaking prompts" : "Speak the prompts", toggleSpeech],
    ["Keyboard keys", () => openDialog(Shortcuts)],
    document.fullscreenEnabled && [document.fullscreenElement ? "Leave full screen" : "Full screen", toggleFullScreen],
  ];
  // A narrow screen has no room for these in its header.
  const links = [...document.querySelectorAll("nav > :not([aria-current])")].filter((link) => !link.offsetParent);
  openGroupedMenu("More", [table.mayDeal ? forTheHand() : [], [...forTheScreen, ...links.map((link) => [link.textContent, () => link.click()])]]);
}
