// The replay on a seat's page, where the server draws one turn at a time.

import { acts } from "../press.js";
import { Progress } from "../progress.js";
import { table } from "../seat.js";
import { attempt, on, toast } from "../ui.js";
import { closePlayer, openPlayer } from "./player.js";

const turnFromServer = (turn, beliefs) => attempt(() => table.call(`replay?turn=${turn}&beliefs=${Number(beliefs)}`));

let saving = null;

/** The server makes the file, which takes as long as a debrief, and keeps it for whoever asks again. */
function save() {
  if (saving?.running) return;
  const panel = document.getElementById("replay-progress");
  const path = `/api/games/${table.id}/replay-file?${new URLSearchParams({ seat: table.view.table.seat })}`;
  const shown = ({ running, done, total }) => running || done < total || attempt(() => table.download(path).then(() => toast("Saved. Anyone can open it, even offline.")));
  if (saving?.panel !== panel) saving = new Progress(panel, "replay", { token: table.token(), shown });
  return saving.join(path);
}

function leave() {
  closePlayer();
  saving?.forget();
}

on("click", "#replay-save", () => acts(attempt(save)));
on("click", "[data-open=replay]", () => openPlayer(turnFromServer));
document.addEventListener("close", ({ target }) => target.id === "replay" && closePlayer(), true);
table.on("render", (view) => view.over || leave());
table.on("clear", leave);
