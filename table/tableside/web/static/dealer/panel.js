// The strip on the dealer's page that shows the panel: its health, what is being keyed, and doubts.
import { byId, element, post, rebuild } from "../shared/page.js";

function parts({ ok, text, entry, proposal, warnings, virtual, demo }) {
  const span = (className, words) => element("span", { className }, words);
  const play = () => element("button", { onclick: () => post("/api/panel/demo", {}) }, "Play the panel's hand");
  return [
    demo?.caption && span("panel-caption", demo.caption),
    proposal && span("panel-entry", `${proposal}.`),
    entry && span("panel-entry", entry),
    ...warnings.map((warning) => span("panel-warning", warning)),
    span(ok ? "panel-health" : "panel-health panel-fault", text),
    virtual && !demo?.playing && element("a", { href: "/panel", target: "_blank" }, "Open the virtual panel"),
    demo && !demo.playing && play(),
  ].filter(Boolean);
}

export function showPanel(panel) {
  const strip = byId("panel");
  strip.setAttribute("role", "status");
  rebuild(strip, panel ?? null, () => (panel ? parts(panel) : []));
}
