// A dialog of large keys, each of which closes it and does one thing.
import { Dialog } from "../../shared/dialog.js";
import { html } from "../../shared/ui.js";
import { closeDialog, openDialog } from "../table.js";

// Each choice is [label, action], with any more attributes of its key third. A false one is left out.
export function Choices({ choices, ...more }) {
  const choose = (action) => () => {
    closeDialog();
    action();
  };
  const keys = choices.filter(Boolean).map(([label, action, attributes]) => html`<button onClick=${choose(action)} ...${attributes}>${label}</button>`);
  return keys.length > 0 && html`<div class="choices" ...${more}>${keys}</div>`;
}

const Menu = ({ title, text, groups }) => html`
  <${Dialog} id="menu" title=${title} onClose=${closeDialog}>
    ${text && html`<p id="menu-text">${text}</p>`}
    ${groups.map((choices) => html`<${Choices} choices=${choices} />`)}
  <//>`;

export const openMenu = (title, choices, text) => openDialog(Menu, { title, text, groups: [choices] });
export const openGroupedMenu = (title, groups) => openDialog(Menu, { title, groups });
