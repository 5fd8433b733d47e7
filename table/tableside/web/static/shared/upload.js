// Choosing a file, and sending it within a JSON request.
import { html } from "./ui.js";

function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

// `onFile` gets the file's bytes in base64, and its name.
export function FileKey({ label, accept, onFile }) {
  async function chosen({ target }) {
    const [file] = target.files;
    if (file) await onFile(await asBase64(file), file.name);
    target.value = ""; // so that the same file can be chosen again once it is corrected
  }
  return html`
    <button type="button" onClick=${({ target }) => target.nextSibling.click()}>${label}</button>
    <input type="file" hidden accept=${accept} onChange=${chosen} />`;
}
