// Keeps a page up to date by asking for its JSON several times a second.
import { useEffect, useState } from "../shared/ui.js";

const REFRESH_MS = 200;

// Gives the last `answer`, and the `fault` that has kept a newer one from coming.
export function usePolling(path) {
  const [news, setNews] = useState({});
  useEffect(() => {
    async function refresh() {
      const response = await fetch(path).catch(() => null);
      const body = await response?.json().catch(() => null);
      if (response?.status === 401) location.reload();
      const fault = body?.error ?? "No connection. Trying again.";
      setNews(({ answer }) => (response?.ok && body ? { answer: body } : { answer, fault }));
      setTimeout(refresh, REFRESH_MS);
    }
    refresh();
  }, []);
  return news;
}
