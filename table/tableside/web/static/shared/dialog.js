// A modal dialog, which is open for as long as it is rendered.
import { html, useLayoutEffect, useRef } from "./ui.js";

// `onClose` is called for Esc and for the key in the corner. `beside` goes next to the title.
export function Dialog({ title, beside, onClose, children, ...more }) {
  const node = useRef();
  useLayoutEffect(() => {
    const dialog = node.current;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  // A dialog that has been replaced by another still gets its own closing event.
  const closed = ({ target }) => target.isConnected && onClose();
  return html`
    <dialog ref=${node} aria-label=${title} onClose=${closed} ...${more}>
      <div class="dialog-top">
        <h2>${title}</h2>
        ${beside}
        <button type="button" class="close" aria-label="Close" onClick=${() => onClose()}>
          <svg viewBox="0 0 20 20" aria-hidden="true"><path d="M3 3L17 17M17 3L3 17" /></svg>
        </button>
      </div>
      ${children}
    </dialog>`;
}
