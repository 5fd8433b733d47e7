// What the set-up page's sections share: a numbered step, polling, and the camera's picture.
import { classes, html, useEffect, useState } from "../shared/ui.js";

const PICTURE_MS = 400;
const RETRY_MS = 1000;

// `done` ticks the step's number off.
export const Step = ({ id, number, title, done, children }) => html`
  <section id=${id} class="box" aria-labelledby="${id}-title">
    <h2 id="${id}-title">
      ${number && html`<span class=${classes("number", done && "done")}>${done ? "✓" : number}</span>`}${title}
    </h2>
    ${children}
  </section>`;

// Whether the element with this id is on the screen, in a tab that is in front.
export function useInView(id) {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    let inWindow = false;
    const tell = () => setInView(inWindow && !document.hidden);
    const observer = new IntersectionObserver((changes) => {
      inWindow = changes.at(-1).isIntersecting;
      tell();
    });
    observer.observe(document.getElementById(id));
    document.addEventListener("visibilitychange", tell);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", tell);
    };
  }, [id]);
  return inView;
}

// Asks for `path` again and again while `active`. A failure is not announced: the next try follows.
export function usePolling(path, milliseconds, active, onReply) {
  useEffect(() => {
    let [timer, stopped] = [null, !active];
    async function ask() {
      const reply = await fetch(path).then((response) => response.ok && response.json()).catch(() => null);
      if (stopped) return;
      if (reply) onReply(reply);
      timer = setTimeout(ask, milliseconds);
    }
    if (active) ask();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [path, active]);
}

// It follows the camera while `live`. A `bare` picture has nothing drawn on it.
export function Picture({ live, bare, ...more }) {
  const [stamp, setStamp] = useState(Date.now);
  const [last, setLast] = useState({});
  useEffect(() => {
    if (last.stamp !== stamp || (last.shape && !live)) return;
    const timer = setTimeout(() => setStamp(Date.now()), last.shape ? PICTURE_MS : RETRY_MS);
    return () => clearTimeout(timer);
  }, [live, last]);
  const settle = ({ target }) => setLast({ stamp, shape: target.naturalWidth / target.naturalHeight || null });
  return html`
    <img src="/setup/frame.jpg?${bare ? "bare=" : ""}${stamp}" class=${classes("picture", !last.shape && "blank")}
      style=${{ "--shape": String(last.shape ?? 16 / 9) }} draggable=${false} onLoad=${settle} onError=${settle} ...${more} />`;
}
