// The form that chooses a table and a stretch of time, and the links that export what it found.
import { html, useLayoutEffect, useRef } from "/static/shared/ui.js";

// The search is kept in the page's address, so that Back and bookmarks bring it again.
// `onSearch` gets it as the hub's routes take it, and `since` fills From if the address does not.
export function SearchForm({ tables, label, since, onSearch, children }) {
  const form = useRef();
  function search(event) {
    if (event?.type === "submit") event.preventDefault();
    const filled = [...new FormData(form.current)].filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
    const seconds = (name, value) => (["since", "until"].includes(name) ? new Date(value) / 1000 : value);
    onSearch(new URLSearchParams(filled.map(([name, value]) => [name, seconds(name, value)])));
  }
  useLayoutEffect(() => {
    for (const [name, value] of [["since", since ?? ""], ...new URLSearchParams(location.search)]) {
      const field = form.current.elements.namedItem(name);
      if (field?.type === "checkbox") field.checked = true;
      else if (field) field.value = value;
    }
    search();
  }, []);
  return html`
    <form id="search" class="search" ref=${form} onSubmit=${search} onChange=${({ target }) => target.matches("select, [type=checkbox]") && search()}>
      <label>Table
        <select name="table">
          <option value="">All tables</option>
          ${tables.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
        </select>
      </label>
      <label>From <input name="since" type="datetime-local" /></label>
      <label>Until <input name="until" type="datetime-local" /></label>
      ${children}
      <button class="primary">${label}</button>
    </form>`;
}

// `files` gives each export's label by its name.
export const Exports = ({ files, query }) => html`
  <p class="marks">
    ${Object.entries(files).map(([file, label]) => html`<a class="key" href=${`/api/floor/export/${file}?${query ?? ""}`} download>${label}</a>`)}
  </p>`;
