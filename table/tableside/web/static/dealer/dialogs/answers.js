// Asking the table a question again each time that it changes.
import { useEffect, useState } from "../../shared/ui.js";

// Gives the answer to this very question, or null while it is on its way, so that an old answer
// never stands beside a new question. A question that cannot be answered gives its `error`.
export function useAnswer(path, question) {
  const body = question && JSON.stringify(question);
  const [heard, setHeard] = useState({});
  useEffect(() => {
    const asking = new AbortController();
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal: asking.signal };
    const hear = (answer) => asking.signal.aborted || setHeard({ body, answer });
    if (body) fetch(path, options).then((response) => response.json()).then(hear, () => hear({ error: "The table did not answer." }));
    return () => asking.abort();
  }, [body]);
  return body && heard.body === body ? heard.answer : null;
}
