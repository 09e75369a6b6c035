// The puzzle and the mission of the day, in the lobby.

import { asHost } from "../host.js";
import { goTo } from "../press.js";
import { offerBattle, when } from "../starting.js";
import { newPuzzle } from "./opening.js";

when("click", "[data-puzzle]", async (button) => goTo(await newPuzzle(button.dataset.puzzle)));
when("click", "[data-mission]", async (button) => offerBattle(await asHost("/api/missions", { body: { seed: Number(button.dataset.mission) } })));
