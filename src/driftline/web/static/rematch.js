// Playing a finished battle again. The link to a seat of the old game is what opens that player's seat in the new.

import { call } from "./api.js";
import { asHost, keepLinks, linksOf } from "./host.js";

/** As the host, who is given every link. Gives the new game. */
export async function hostRematch(id, swap) {
  const game = await asHost(`/api/saved/${id}/rematch`, { body: { swap } });
  keepLinks(game);
  return game;
}

/** The tokens of the seats that the host's browser played. */
export const ownTokens = (id) => linksOf(id).mine.map((seat) => linksOf(id).seats[seat].token);

/** Start or join the rematch with these tokens of the old game. Gives `{id, seats}`, with their seats alone. */
export async function follow(id, tokens, swap = false) {
  const game = { seats: {} };
  for (const token of tokens) {
    const joined = await call(`/api/games/${id}/rematch`, { token, body: { swap } });
    Object.assign(game, { id: joined.id, seats: { ...game.seats, ...joined.seats } });
  }
  return game;
}

/** As `follow`, in the host's browser, which keeps the links as its own. */
export async function followOwn(id, swap) {
  const game = await follow(id, ownTokens(id), swap);
  keepLinks(game, Object.keys(game.seats));
  return game;
}
