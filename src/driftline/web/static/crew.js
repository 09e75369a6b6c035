// The sheet on which a seat's stations are shared out. The server keeps no link, so each is shown only once.

import { acts } from "./press.js";
import { table } from "./seat.js";
import { attempt, byId, confirmFirst, copy, make, on, showDialog } from "./ui.js";

function showLink({ url, qr }, title) {
  const field = make("input", { readOnly: true, value: url, ariaLabel: `Link for ${title}`, onfocus: () => field.select() });
  const button = make("button", { type: "button", className: "small primary", textContent: "Copy link", onclick: () => copy(url) });
  const words = make("div", { className: "stack tight grow" });
  words.append(make("h3", { textContent: `Link for ${title}` }), field, button);
  if (["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname)) {
    words.append(make("p", { className: "hint", textContent: "It works only on this machine. For friends on your network, start with --host 0.0.0.0." }));
  }
  byId("station-link").replaceChildren(words, make("div", { innerHTML: qr }));
  button.focus();
  byId("station-link").scrollIntoView({ block: "nearest" });
}

async function invite(station, title, replace) {
  const link = await attempt(() => table.call("stations", { body: { station, name: byId("station-name").value, replace } }));
  if (!link) return;
  byId("station-name").value = "";
  await table.refresh();
  showLink(link, title);
}

on("click", "[data-station-link]", async (button) => {
  const { station, title } = button.closest("[data-station]").dataset;
  const again = Boolean(button.dataset.stationLink);
  if (again && !(await confirmFirst(`Make a new link for ${title}? The old one stops working.`, "Make a new link"))) return;
  acts(invite(station, title, again));
});

on("change", "[data-assign]", async (select) => {
  await table.command({ kind: "assign", station: select.closest("[data-station]").dataset.station, member: select.value });
  for (const option of select.options) option.selected = option.defaultSelected;
});

table.on("render", (_, { first }) => {
  if (!first || !new URLSearchParams(location.search).has("stations") || !byId("crew")) return;
  history.replaceState(null, "", location.pathname + location.hash);
  showDialog(byId("crew"));
});
