// A player's character in a mood: plain, happy, sad or picked. characters.css makes it move.

import { h } from "./dom.js";
import { DRAWINGS, INK, LINE, OWN, oval } from "./drawings.js";

/** @typedef {import("./drawings.js").Part} Part */

export const CHARACTERS = Object.keys(DRAWINGS);

/** @param {string} id */
const drawingOf = (id) => DRAWINGS[id] || DRAWINGS.ghost;
/** @param {string} id */
export const colourOf = (id) => drawingOf(id).colour;
/** @param {string} id */
export const nameOf = (id) => drawingOf(id).name;

/** @type {(x: number, y: number, r: number) => Part[]} */
const pupil = (x, y, r) => [[INK, oval(x, y, r), true], ["#fff", oval(x + r / 3, y - r / 3, r / 3), true]];

/** @type {(x: number, y: number, r: number, degrees: number) => string} */
const rim = (x, y, r, degrees) =>
  `${x + r * Math.cos(degrees * Math.PI / 180)} ${y + r * Math.sin(degrees * Math.PI / 180)}`;

/** `inward` is 1 for a left eye, -1 for a right one and 0 for an only one.
 * @type {Record<string, (x: number, y: number, r: number, inward: number) => Part[]>} */
const EYES = {
  plain: (x, y, r, inward) => [["#fff", oval(x, y, r)], ...pupil(x + inward * 1.5, y + 0.5, r * 0.52)],
  happy: (x, y, r) => [["#fff", oval(x, y, r)], [LINE, `M${x - r / 2} ${y + r / 4}q${r / 2} ${-r} ${r} 0`]],
  sad: (x, y, r, inward) => [
    ["#fff", oval(x, y, r)],
    ...pupil(x, y + r / 3, r * 0.52),
    [OWN, `M${rim(x, y, r, 200 - 28 * inward)}A${r} ${r} 0 0 1 ${rim(x, y, r, 340 - 28 * inward)}z`],
    ["#7fd8ff", `M${x - (inward || 1) * r * 0.6} ${y + r * 0.8}c-10 16 10 16 0 0z`, true],
  ],
  picked: (x, y, r) => [["#fff", oval(x, y - 1, r * 1.12, r * 1.25)], [INK, oval(x, y - 1, r * 0.25), true]],
};

/** @type {Record<string, (x: number, y: number) => Part[]>} */
const MOUTHS = {
  plain: (x, y) => [[LINE, `M${x - 8} ${y}q8 8 16 0`]],
  happy: (x, y) => [[INK, `M${x - 11} ${y - 2}h22c0 16-22 16-22 0z`], ["#ff7a93", oval(x, y + 6, 6, 3.2), true]],
  sad: (x, y) => [[LINE, `M${x - 8} ${y + 6}q8-9 16 0`]],
  picked: (x, y) => [[INK, oval(x, y + 4, 4, 5.5)], ["#7fd8ff", "M92 4c-13 20 13 20 0 0z"]],
};

/**
 * What to paint, back to front, for an SVG or a canvas.
 * @param {string} id
 * @param {string} [mood]
 * @returns {{d: string, fill: string, stroke: string}[]}
 */
export function pathsOf(id, mood = "plain") {
  const { colour, parts, eyes, mouth } = drawingOf(id);
  const face = eyes.map(([x, y, r], n) => (EYES[mood] || EYES.plain)(x, y, r, eyes.length - 1 - 2 * n));
  return parts.concat(...face, (MOUTHS[mood] || MOUTHS.plain)(mouth[0], mouth[1]))
    .map(([fill, d, flat]) => ({ d, fill: fill === OWN ? colour : fill, stroke: flat ? "none" : INK }));
}

/**
 * It is 1em square, and silent to a screen reader: a name always stands beside it.
 * @param {string} id
 * @param {string} [mood]
 */
export function character(id, mood = "plain") {
  return h("svg.character", { viewBox: "0 0 100 100", "aria-hidden": "true", "data-mood": mood },
    pathsOf(id, mood).map((path) => h("path", path)),
  );
}
