// The shipyard. With `?campaign=ID&ship=ID` and the referee's token in the fragment, it refits a campaign's ship.

import { call, download, newId } from "../api.js";
import { Draft } from "../drafts.js";
import { asHost } from "../host.js";
import { recall, remember } from "../memory.js";
import { morph } from "../morph.js";
import { goTo } from "../press.js";
import { attempt, byId, copy, on, selectTab, toast } from "../ui.js";
import { offerToCampaign, saveToFleet } from "./giving.js";
import { seaTrials } from "./trials.js";

const yard = byId("yard");
const { campaign, ship } = Object.fromEntries(new URLSearchParams(location.search));
const token = location.hash.slice(1);
const key = campaign ? `yard:${campaign}:${ship}` : "yard";
const dockPath = `/api/campaigns/${encodeURIComponent(campaign)}/ships/${encodeURIComponent(ship)}/design`;
const home = `/campaign/${encodeURIComponent(campaign)}#${token}`;
let docked;

const slip = (design = draft.value) => ({ design, docked });
const drawing = (design) => call("/api/yard/drawing", { body: slip(design) });

/** While a field cannot be read, the figures are those of the last design that could be. */
async function ask(design) {
  const [reply, quote] = await Promise.all([drawing(design), campaign && call(`${dockPath}/quote`, { token, body: { design } })]);
  reply.quote = quote;
  const readable = recall(`read:${key}`);
  if (reply.read) remember(`read:${key}`, design);
  else if (readable && !byId("gauges").children.length) reply.parts = { ...(await drawing(readable)).parts, ...reply.parts };
  return reply;
}

function show({ parts, read, quote }) {
  if (quote?.text) Object.assign(byId("quote"), { hidden: false, textContent: quote.text, className: `toned ${quote.possible ? "good" : "warn"}` });
  for (const [id, html] of Object.entries(parts)) morph(byId(id), html);
  if (yard.hidden) selectTab(byId(recall("yard-tab")) ?? yard.querySelector("[role=tab]"));
  yard.hidden = false;
  yard.classList.toggle("unread", !read);
  trials.compare();
}

const draft = new Draft(key, { root: yard, ask, show });
const trials = seaTrials(key, slip);

async function open(opening) {
  const { design, note } = await opening;
  if (note) toast(note, "plain");
  await draft.open(design);
}

const openShip = (name) => open(asHost(`/api/yard/design?${new URLSearchParams({ ship: name })}`));
const listStarts = async () => morph(byId("start-list"), await asHost("/api/yard/starts"));

on("click", "[role=tab]", (tab) => remember("yard-tab", tab.id));
on("click", "[href='#faults']", (_, event) => {
  // The fragment may hold a token.
  event.preventDefault();
  byId("faults").scrollIntoView({ block: "center", behavior: "smooth" });
});
on("click", "[data-design]", (button) => draft.open(JSON.parse(button.dataset.design)));
on("click", "[data-ship]", (button) => attempt(() => openShip(button.dataset.ship)));
on("change", "#design-file", async (chooser) => {
  const [body] = chooser.files;
  if (body) await attempt(() => open(call("/api/yard/design", { body })).then(() => byId("starts").close()));
  chooser.value = "";
});
on("click", "[data-save]", async () => {
  await saveToFleet([draft.value]);
  await Promise.all([trials.offer(), attempt(listStarts)]);
});
on("click", "[data-give]", () => attempt(() => offerToCampaign([draft.value])));
on("click", "[data-download]", () => attempt(() => download("/api/yard/file", { body: slip() })));
on("click", "[data-copy-text]", () => attempt(async () => copy(await call("/api/yard/file", { body: slip() }))));
on("click", "[data-duplicate]", async () => {
  const [, name, number = 1] = (draft.value.name || "New ship").match(/^(.*?)(?: (\d{1,3}))?$/s);
  await draft.change((design) => (design.name = `${name.slice(0, 75)} ${Number(number) + 1}`));
  yard.querySelector("[name=name]").select();
  toast("This is now a copy. Save keeps it beside the first.", "plain");
});
on("click", "[data-print]", (button) =>
  attempt(async () => {
    byId("printed").innerHTML = await call("/api/yard/sheets", { body: { ...slip(), paper: { paper: button.dataset.print } } });
    print();
  }),
);
on("click", "[data-refit]", () =>
  attempt(async () => {
    await call(dockPath, { token, method: "PUT", body: { id: newId(), was: docked.was, design: draft.value } });
    draft.forget();
    goTo(home);
  }),
);

async function dock() {
  const arrived = await call(dockPath, { token });
  docked = arrived.docked;
  Object.assign(byId("dock").querySelector("b"), { textContent: arrived.name });
  Object.assign(byId("dock").querySelector("a"), { href: home });
  for (const element of document.querySelectorAll("#dock, [data-refit], [data-save], .places")) element.hidden = !element.hidden;
  // A draft that began before some other refit would undo that one.
  const current = JSON.stringify(recall(`was:${key}`)) === JSON.stringify(docked.was);
  remember(`was:${key}`, docked.was);
  await draft.open((current && draft.value) || docked.was);
}

async function begin() {
  const handed = recall("for-the-yard");
  remember("for-the-yard", undefined);
  history.replaceState(null, "", location.pathname);
  if (ship) await attempt(() => openShip(ship));
  else if (handed) await draft.open(handed);
  if (draft.value === undefined) await draft.open(JSON.parse(byId("start-list").querySelector("[data-usual]").dataset.design));
  else if (yard.hidden) await draft.draw();
}

await attempt(listStarts);
await (campaign ? dock() : begin()).catch((error) => {
  if (error.status === undefined) throw error;
  Object.assign(byId("dock"), { hidden: false, className: "note danger", textContent: error.message });
});
