// The dialogs behind the seats, the game, Ask and More.
import { hundredths, inWords, orTell, readAmounts, shown } from "./amounts.js";
import { closeDialogs, moment, send, table } from "../shared/commands.js";
import { showLesson } from "../shared/deck.js";
import { keypad } from "../shared/keypad.js";
import { byId, element, get, notify, post } from "../shared/page.js";
import { isSpeaking, toggleSpeech } from "./speech.js";

// Each choice is [label, action]; a false one is left out.
export function openMenu(title, choices, text = "") {
  const keys = choices.filter(Boolean).map(([label, action]) => {
    const onclick = () => {
      closeDialogs();
      action();
    };
    return element("button", { onclick }, label);
  });
  byId("menu-title").textContent = title;
  byId("menu-text").textContent = text;
  byId("menu-keys").replaceChildren(...keys);
  byId("menu").showModal();
}

// The form shows how its amounts are read as they are typed, and `submit` gets them so read.
function openForm(id, values, submit) {
  const form = byId(id).querySelector("form");
  const output = form.querySelector("output");
  const fields = () => Object.fromEntries(new FormData(form));
  const read = (tell) => orTell(() => readAmounts({ ...table.state.ask, ...fields() }), tell);
  form.reset();
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? "";
  form.oninput = () => {
    const amounts = read((why) => (output.textContent = why));
    if (amounts) output.textContent = inWords(amounts);
  };
  form.oninput();
  form.onsubmit = (event) => {
    event.preventDefault();
    const amounts = read(notify);
    if (amounts) submit(fields(), amounts);
  };
  byId(id).showModal();
}

export function askAmount(title, use) {
  const enter = async (typed) => {
    const amount = orTell(() => hundredths(typed), notify);
    if (amount !== null && (await use(amount))) closeDialogs();
  };
  byId("pad-title").textContent = title;
  byId("digits").replaceChildren(keypad({ label: title, enter }));
  byId("pad").showModal();
}

export function openOtherAction(seat) {
  const asked = moment();
  openForm("other", { seat }, async (form, { to, chips, more_chips }) => {
    const act = { ...asked, seat: Number(form.seat), says: form.says || null, amount: to, chips, more_chips };
    if (await send("act", act)) closeDialogs();
  });
}

export function askAllIn(seat) {
  const asked = moment();
  askAmount(`Seat ${seat}: all-in for a total of`, (amount) => send("act", { ...asked, seat, says: "all-in", amount }));
}

export function openSeatMenu({ seat, seated, out, may_post: mayPost, stack, status, badges }) {
  const { seats, stakes, leavers, begun, betting, may_kill: mayKill, to_act: toAct } = table.state;
  const kills = badges.includes("kill");
  const asked = moment();
  const order = (what, fields) => () => send("seat", { ...asked, seat, do: what, ...fields });
  const withAmount = (title, what) => () => askAmount(title, (amount) => order(what, { amount })());
  const buyIn = stakes.buy_in && { amount: hundredths(stakes.buy_in) };
  const moves = seats.filter((other) => !other.seated).map((other) => [`Seat ${other.seat}`, order("move", { other: other.seat })]);
  const returns = Object.entries(leavers).map(([left, chips]) => [`Back from seat ${left}, with ${chips}`, order("sit-in", { other: Number(left) })]);
  const owes = kills ? " This player owes the kill (D10)." : "";
  const leave = () => openMenu(`Does seat ${seat} leave?`, [["Yes, leaves", order("leave")]], `${stack ? `The stack of ${stack} goes too.` : "The seat is emptied."}${owes}`);
  const betsOut = begun && status !== "empty" && betting?.bets[seat];
  const forPlayer = [
    out ? ["Sit in", order("sit-in")] : ["Sit out", order("sit-out")],
    buyIn && [`Rebuy ${stakes.buy_in}`, order("rebuy", buyIn)],
    ["Rebuy …", withAmount("Chips added", "rebuy")],
    ["Count the stack", withAmount(betsOut ? `Chips behind, without the ${betsOut} bet` : "Chips in the stack", "stack")],
    seat === toAct && ["All-in for …", () => askAllIn(seat)],
    mayKill && [kills ? "No kill" : "Kills the pot", order("kill")],
    mayPost && ["Posts to play now", order("post")],
    moves.length && ["Change seat", () => openMenu(`Seat ${seat} moves to`, moves)],
    ["Leaves", leave],
  ];
  const forEmptySeat = [
    ["Sit in", order("sit-in")],
    buyIn && [`Sit in with ${stakes.buy_in}`, order("sit-in", buyIn)],
    ["Sit in with …", withAmount("Chips brought", "sit-in")],
    ...returns,
  ];
  openMenu(`Seat ${seat}`, [["Button here", order("button")], ...(seated ? forPlayer : forEmptySeat)]);
}

function openGames() {
  const asked = moment();
  for (const key of byId("games").querySelectorAll(".big button")) {
    const { game, hands } = key.dataset;
    key.ariaCurrent = game ? key.textContent === table.state.title : Number(hands) === table.state.hands_left;
    key.onclick = () => {
      closeDialogs();
      if (!game) return send("hands-left", { ...asked, hands: Number(hands) });
      const change = () => send("game", { ...asked, game });
      const cost = key.textContent !== table.state.title && table.state.game_costs;
      return cost ? openMenu(`Change to ${key.textContent} now?`, [["Yes, change it", change]], cost) : change();
    };
  }
  byId("games").showModal();
}

function openAsk() {
  const known = table.state.ask;
  openForm("ask", { size: known.size, bets: known.bring_in?.replaceAll(",", "") }, async (form, amounts) => {
    const lists = Object.fromEntries(["bets", "chips", "more_chips"].map((name) => [name, amounts[name].map(shown)]));
    const filled = Object.fromEntries(Object.entries(form).filter(([, value]) => value.trim()));
    const answer = await post("/api/ask", { ...known, ...filled, ...lists });
    if (!answer) return;
    const verdict = { null: "May", true: "Legal:", false: "Not legal:" }[answer.legal];
    byId("answer").replaceChildren(`${verdict} ${answer.reason} (${answer.rule}) `, element("small", {}, inWords(amounts)));
  });
}

async function openRules() {
  const rules = await get("/api/rules");
  if (!rules) return;
  const search = byId("search");
  search.oninput = () => {
    const wanted = search.value.toLowerCase().split(/[\s,]+/);
    const found = rules.filter(({ rule, text }) => wanted.every((word) => `${rule} ${text}`.toLowerCase().includes(word)));
    const lines = found.map(({ rule, text }) => element("p", {}, element("b", {}, rule), ` ${text}`));
    byId("found").replaceChildren(...(lines.length ? lines : ["No rule has those words."]));
  };
  search.value = "";
  search.oninput();
  byId("rules").showModal();
}

async function openDeckCheck() {
  if (!table.state.paused && !(await send("pause"))) return;
  showLesson("");
  byId("fresh-deck").showModal();
}

function openMore() {
  const { clock, straddle, camera, misdeal_costs: cost } = table.state;
  const asked = moment();
  const redeal = (title, fields) => {
    const deal = () => send("misdeal", { ...asked, ...fields });
    return cost ? () => openMenu(title, [["Yes, deal again", deal]], cost) : deal;
  };
  const forDealer = [
    [clock ? "Stop the clock" : "Call the clock", () => send("clock", { ...asked, on: !clock })],
    straddle !== null && [straddle ? "No straddle" : "Straddle", () => send("straddle", { ...asked, on: !straddle })],
    ["Misdeal", redeal("Is it a misdeal?")],
    ["The floor voids the hand", redeal("Void this hand?", { floor: true })],
    camera !== "none" && ["Check the deck", openDeckCheck],
  ];
  // A narrow screen has no room for these in its header.
  const links = [...document.querySelectorAll("nav > :not([aria-current])")].filter((link) => !link.offsetParent);
  openMenu("More", [
    ...(table.mayDeal ? forDealer : []),
    ["Search the rules", openRules],
    [isSpeaking() ? "Stop speaking prompts" : "Speak the prompts", toggleSpeech],
    ["Keyboard keys", () => byId("shortcuts").showModal()],
    document.fullscreenEnabled && [document.fullscreenElement ? "Leave full screen" : "Full screen", toggleFullScreen],
    ...links.map((link) => [link.textContent, () => link.click()]),
  ]);
}

const toggleFullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

for (const key of document.querySelectorAll("dialog .close")) key.onclick = closeDialogs;
byId("game").onclick = openGames;
byId("open-ask").onclick = openAsk;
byId("more").onclick = openMore;
