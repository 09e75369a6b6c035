// What a debrief does on its own page and in a replay's file alike.

import { tidy } from "../battle/captions.js";
import { on } from "../ui.js";

const fitted = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--px", target.viewBox.baseVal.width / Math.min(contentRect.width, contentRect.height));
    tidy(target);
  }
});

export const fitCharts = (report) => report.querySelectorAll(".chart").forEach((chart) => fitted.observe(chart));

on("click", "[data-moment]", (flag) => document.querySelector(`.moment[data-number="${flag.dataset.moment}"]`).scrollIntoView({ block: "center" }));
