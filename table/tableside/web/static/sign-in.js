// The sign-in page, which also stands in for any page that needs a higher role.
import { keypad } from "./keypad.js";
import { byId, post } from "./page.js";

async function enter(pin) {
  if (!(await post("/sign-in", { pin }))) return;
  if (location.pathname === "/sign-in") location.replace("/");
  else location.reload();
}

byId("keypad").append(keypad({ label: "PIN", secret: true, enter }));
byId("keypad").querySelector("input").focus();
