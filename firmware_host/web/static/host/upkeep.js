// The box itself: its settings.

import { h } from "../dom.js";
import { order } from "./box.js";
import { group, optionRow } from "./controls.js";

/** The options that have a place here, in words that need no manual. @type {Record<string, string>} */
const LABELS = {
  family: "Family lock: no adult games or cards",
  pace: "Answers are revealed",
  sound: "Sound",
  narrator: "The voice says",
  volume: "Volume",
  touch: "A tablet as a board to touch",
};

export const upkeep = {
  title: "Box",
  /** @param {import("./host.js").HostPage} page */
  draw: ({ host }) => [
    group("Settings", Object.keys(LABELS).map((key) => host.options.filter((option) => option.key === key)
      .map((option) => optionRow(option, LABELS[key]))[0])),
    h("button.quiet", { onclick: () => order("DismissHost") }, "Stop being the host"),
  ],
};
