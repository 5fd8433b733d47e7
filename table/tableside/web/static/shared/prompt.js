// The prompt: what to do now, the reason, and what comes after it.
import { SIGNS } from "./lead.js";
import { capital, classes, html } from "./ui.js";

const LONG_HEADLINE = 22;
const LONG_REASON = 76;

function whatFollows({ seventh, short_deck: short, result, clock, betting }, { kind }) {
  const inPlay = !["paused", "no-picture"].includes(kind) && !result;
  return [
    clock?.seconds && `Clock: ${clock.seconds} s.`,
    inPlay && betting?.pot && `Pot ${betting.pot}.`,
    inPlay && seventh && `Seventh street: ${seventh.headline.toLowerCase()} (${seventh.rule}).`,
    inPlay && short && `${short.advice} (${short.rule})`,
  ].filter(Boolean).join(" ");
}

export function Prompt({ state, lead }) {
  const { kind, headline, why = "", rule } = lead;
  const next = state ? whatFollows(state, lead) : "";
  const reason = why.length + next.length;
  const lengths = [
    reason > LONG_REASON && "wordy",
    (headline.length > LONG_HEADLINE || reason > 2 * LONG_REASON) && "long",
    headline.length > 2 * LONG_HEADLINE && "longest",
  ];
  // The headline's key makes each one a new element, which every screen reader announces.
  return html`
    <section id="prompt" aria-label="The prompt" data-kind=${kind} class=${classes(...lengths)}>
      <span id="sign" aria-hidden="true">${SIGNS[kind]}</span>
      <div>
        <div aria-live="assertive" aria-atomic="true">
          <h1 id="headline"><span key=${headline}>${headline}</span></h1>
          <span id="why">${capital(why)}</span> <span id="rule" class="rule">${rule}</span>
        </div>
        ${" "}<span id="next">${next}</span>
      </div>
    </section>`;
}
