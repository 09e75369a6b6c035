// Starting a puzzle. Its link is not kept, since the lobby never lists it.

import { asHost } from "../host.js";

/** The address of a new game of this puzzle, or with `next` of the one after it. */
export async function newPuzzle(name, next = false) {
  const game = await asHost(`/api/puzzles/${encodeURIComponent(name)}?next=${next}`, { method: "POST" });
  return `/play/${game.id}#${game.seats.A.token}`;
}
