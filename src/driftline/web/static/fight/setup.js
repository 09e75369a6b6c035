// Setting up a fight.

import { asHost, hostToken, keepLinks, sit } from "../host.js";
import { applySwitches } from "../people/switch.js";
import { attempt, byId, confirmFirst, formValues, on, showDialog } from "../ui.js";

// The fight that this page has made, so that pressing again shows its links and makes no second one.
let made = null;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(Object.assign(new Error(`${file.name} cannot be read. Choose it again.`), { status: 0 }));
    reader.readAsDataURL(file);
  });
}

/** Each player's row has a seat of its own, however alike their names are. */
function recruits() {
  const taken = new Set(["referee"]);
  const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/[\s_-]+/g, " ").trim();
  return [...byId("recruits").children].map((form) => {
    const values = formValues(form);
    if (values.seat !== "player") return values;
    let seat = values.name;
    for (let number = 2; taken.has(folded(seat)); number++) seat = `${values.name} ${number}`;
    taken.add(folded(seat));
    return { ...values, seat };
  });
}

const setUp = () => ({ ...formValues(byId("terms")), people: recruits() });

/** Send the set-up, unless a field is wrong or the button is already at work. */
async function send(button, path) {
  if (button.disabled || ![...byId("setup").querySelectorAll("form")].every((form) => form.reportValidity())) return;
  const [file] = byId("rules").files;
  button.disabled = true;
  return attempt(async () => {
    const rules = file && { name: file.name, data: await base64(file) };
    return asHost(path, { body: { ...setUp(), rules } });
  }).finally(() => (button.disabled = false));
}

on("click", "[data-add]", (button) => {
  byId("recruits").append(byId(button.dataset.add).content.cloneNode(true));
  applySwitches();
  byId("recruits").lastElementChild.querySelector("input").select();
});
on("click", "[data-drop]", (button) => button.closest("form").remove());
on("submit", "#setup form", (_, event) => event.preventDefault());
on("input", "#setup", () => (byId("estimated").hidden = true));
on("click", "[data-sit]", (button) => sit(button.dataset.sit, ["referee"]));

on("click", "#estimate", async (button) => {
  const html = await send(button, "/api/fights/odds");
  if (!html) return;
  Object.assign(byId("estimated"), { innerHTML: html, hidden: false }).scrollIntoView({ block: "nearest" });
});

on("click", "#start", async (button) => {
  const asked = JSON.stringify([setUp(), byId("rules").value]);
  const again = made?.asked === asked;
  if (made && !again && !(await confirmFirst("You have set one scene already, which is in the lobby. Set another?", "Set another"))) return;
  const game = again ? made.game : await send(button, "/api/fights");
  if (!game) return;
  made = { asked, game };
  keepLinks(game, ["referee"]);
  if (Object.keys(game.seats).length === 1) return sit(game.id, ["referee"]);
  byId("link-list").innerHTML = game.html;
  showDialog(byId("links"));
});

byId("guest").hidden = Boolean(hostToken());
applySwitches();
