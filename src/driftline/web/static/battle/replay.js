// The replay on a seat's page, where the server draws one turn at a time.

import { table } from "../seat.js";
import { attempt, on } from "../ui.js";
import { closePlayer, openPlayer } from "./player.js";

const turnFromServer = (turn, beliefs) => attempt(() => table.call(`replay?turn=${turn}&beliefs=${Number(beliefs)}`));

on("click", "[data-open=replay]", () => openPlayer(turnFromServer));
document.addEventListener("close", ({ target }) => target.id === "replay" && closePlayer(), true);
table.on("render", (view) => view.over || closePlayer());
table.on("clear", closePlayer);
