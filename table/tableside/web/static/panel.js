// The strip on the dealer's page that shows the panel: its health, what is being keyed, and doubts.
import { byId, element, post, rebuild } from "./page.js";

function parts({ ok, text, entry, warnings, virtual, demo }) {
  const span = (className, words) => element("span", { className }, words);
  const play = () => element("button", { onclick: () => post("/api/panel/demo", {}) }, "Play the panel's hand");
  return [
    demo?.caption && span("panel-caption", demo.caption),
    entry && span("panel-entry", entry),
    ...warnings.map((warning) => span("panel-warning", warning)),
    span(ok ? "panel-health" : "panel-health panel-fault", text),
    virtual && element("a", { href: "/panel", target: "_blank" }, "Open it"),
    demo && !demo.playing && play(),
  ].filter(Boolean);
}

export function showPanel(panel) {
  const strip = byId("panel");
  strip.setAttribute("role", "status");
  rebuild(strip, panel ?? null, () => (panel ? parts(panel) : []));
}
