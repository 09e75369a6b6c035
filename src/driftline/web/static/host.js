// What the host's browser remembers: the host's token, and the links that it was given. The server keeps only hashes.

import { call, download } from "./api.js";
import { recall, remember } from "./memory.js";
import { goTo } from "./press.js";

export const hostToken = () => recall("host");
export const setHostToken = (token) => remember("host", token);

/** `call` with the host's token. */
export const asHost = (path, options) => call(path, { ...options, token: hostToken() });

/** Save a game or a campaign as a file. */
export const exportSaved = (id, reveal = false) => download(`/api/saved/${id}/export?reveal=${reveal}`, { token: hostToken() });

/** `{seats: {A: {token, url}}, mine: ["A"]}`. `mine` are the seats played from this browser. */
export const linksOf = (id) => recall(`links:${id}`) ?? { seats: {}, mine: [] };
export const forgetLinks = (id) => remember(`links:${id}`, undefined);

/** Keep a new game's `{id, seats}`, so that the lobby can offer its links again. */
export function keepLinks({ id, seats }, mine) {
  const known = linksOf(id);
  remember(`links:${id}`, { seats: { ...known.seats, ...seats }, mine: mine ?? known.mine });
}

/** Open these seats of a game whose links are kept. More than one is hot-seat play. */
export function openSeats(id, names, query = "") {
  const { seats } = linksOf(id);
  goTo(`/play/${id}${query}#${names.map((seat) => seats[seat].token).join(",")}`);
}

/** Open them, and make them this browser's own. */
export function sit(id, mine, query) {
  keepLinks({ id, seats: {} }, mine);
  openSeats(id, mine, query);
}
