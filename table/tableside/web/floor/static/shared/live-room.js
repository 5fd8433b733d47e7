// Follows the hub's stream, and keeps the state of the room: its tables, alerts and tournaments.
import { follow } from "/static/shared/page.js";
import { useLayoutEffect, useRef, useState } from "/static/shared/ui.js";

const SECTIONS = ["tables", "alerts", "hub", "tournaments"];
const NOTHING_YET = { ...Object.fromEntries(SECTIONS.map((section) => [section, {}])), heard: false, lost: null, renamed: 0 };

// Only what has changed becomes a new object, so that the rest need not be drawn again.
function withChange(room, change) {
  // `renamed` counts the times that a table has come, gone or changed its name.
  const renames = change.whole || Object.values(change.tables ?? {}).some((fields) => !fields || "name" in fields);
  const next = { ...room, heard: true, lost: null, renamed: room.renamed + renames };
  for (const section of SECTIONS.filter((each) => change.whole || change[each])) {
    const entries = Object.assign(Object.create(null), change.whole ? {} : room[section]);
    for (const [key, fields] of Object.entries(change[section] ?? {})) {
      if (fields) entries[key] = { ...entries[key], ...fields, ...("seconds_left" in fields && { heardAt: performance.now() }) };
      else delete entries[key];
    }
    next[section] = entries;
  }
  return next;
}

// Gives the room. `lost` is set, to the reason or to "", while the hub cannot be heard.
// `onChange(room, change)` is called at once, even in a hidden tab; `change` is null when the hub is lost.
export function useRoom(onChange, whileHidden) {
  const [room, setRoom] = useState(NOTHING_YET);
  const listener = useRef();
  listener.current = onChange;
  useLayoutEffect(() => {
    let latest = NOTHING_YET;
    function show(next, change) {
      setRoom((latest = next));
      listener.current?.(next, change);
    }
    const reconsider = follow("/api/floor/stream", (change) => show(withChange(latest, change), change), (why) => show({ ...latest, lost: why ?? "" }, null), whileHidden);
    addEventListener("storage", reconsider);
  }, []);
  return room;
}
