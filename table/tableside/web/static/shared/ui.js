// Preact, with htm's templates in place of JSX. Every page imports the library from here.
import htm from "../vendor/htm/htm.js";
import { h } from "../vendor/preact/preact.js";

export { render } from "../vendor/preact/preact.js";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact/hooks.js";

export const html = htm.bind(h);

// The value of a class attribute, from names of which the false ones are left out.
export const classes = (...names) => names.filter(Boolean).join(" ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
