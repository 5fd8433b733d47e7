// Changing the game, or the hands that are left of it in a rotation.
import { Dialog } from "../../shared/dialog.js";
import { get } from "../../shared/page.js";
import { html } from "../../shared/ui.js";
import { closeDialog, openDialog, sendForThisTurn } from "../table.js";
import { Choices, openMenu } from "./menu.js";

const HANDS_OFFERED = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

function Games({ state, games, send }) {
  const toGame = ({ game, title }) => {
    const change = () => send("game", { game });
    const cost = title !== state.title && state.game_costs;
    const askFirst = () => openMenu(`Change to ${title} now?`, [["Yes, change it", change]], cost);
    return [title, cost ? askFirst : change, { "aria-current": title === state.title }];
  };
  const toHands = (hands) => [hands, () => send("hands-left", { hands }), { "aria-current": hands === state.hands_left }];
  return html`
    <${Dialog} id="games" title="Game" onClose=${closeDialog}>
      <${Choices} choices=${games.map(toGame)} />
      ${state.rotation.length > 0 && html`
        <h3>Hands left, counting this one</h3>
        <${Choices} id="hands-left" choices=${HANDS_OFFERED.map(toHands)} />`}
    <//>`;
}

export async function openGames() {
  const send = sendForThisTurn();
  const games = await get("/api/games");
  if (games) openDialog(Games, { games, send });
}
