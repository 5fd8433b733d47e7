// Trades the code in the page's address for this device's cookie.
import { byId } from "../shared/page.js";

async function join() {
  try {
    const body = JSON.stringify({ code: location.hash.slice(1) });
    const response = await fetch("/pair", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const { page, error } = await response.json();
    if (response.ok) location.replace(page);
    else byId("outcome").textContent = error;
  } catch {
    byId("outcome").textContent = "The table did not answer. Check the Wi-Fi, and reload this page.";
  }
}

// Scanning a new code may change only the end of the address, which does not load the page again.
window.onhashchange = join;
join();
