// The end of a battle: what it earned the host, and the rematch.

import { asHost, hostToken } from "../host.js";
import { acts, goTo } from "../press.js";
import { follow, followOwn, hostRematch, ownTokens } from "../rematch.js";
import { table } from "../seat.js";
import { attempt, on } from "../ui.js";

async function rematch({ dataset }) {
  const swap = dataset.rematch === "swap";
  // A host who is looking back from a friend's side must still come to their own.
  const own = hostToken() && ownTokens(table.id).length > 0;
  if (own && dataset.rematch !== "join") await hostRematch(table.id, swap).catch(() => {});
  const game = await (own ? followOwn(table.id, swap) : follow(table.id, location.hash.slice(1).split(",").filter(Boolean), swap));
  goTo(`/play/${game.id}#${Object.values(game.seats).map(({ token }) => token).join(",")}`);
}

on("click", "[data-rematch]", (button) => acts(attempt(() => rematch(button))));

table.on("render", async () => {
  const marks = document.getElementById("marks");
  if (marks && !marks.children.length && hostToken()) marks.innerHTML = await asHost(`/api/lobby/marks/${table.id}`).catch(() => "");
});
