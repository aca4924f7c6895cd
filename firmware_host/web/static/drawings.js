// The characters as paths on a 100 by 100 square, back to front. Each part is [fill, path]: OWN is
// the character's colour, LINE is a bare stroke, and a third item leaves out the outline.
// characters.js adds the face. Names and colours match games/characters.py.

export const INK = "#1d1238";
export const OWN = "own";
export const LINE = "none";
const FLAT = true;
const CREAM = "#fff6e0";
const STEEL = "#6f7a99";

/** @typedef {[string, string, boolean?]} Part */
/**
 * @typedef {object} Drawing
 * @property {string} name
 * @property {string} colour
 * @property {Part[]} parts
 * @property {number[][]} eyes each [x, y, radius]
 * @property {number[]} mouth [x, y]
 */

/** @type {(x: number, y: number, wide: number, tall?: number) => string} */
export const oval = (x, y, wide, tall = wide) =>
  `M${x - wide} ${y}a${wide} ${tall} 0 1 0 ${2 * wide} 0a${wide} ${tall} 0 1 0 ${-2 * wide} 0z`;

/** @type {(x: number, y: number, wide: number, tall: number, r: number) => string} */
const slab = (x, y, wide, tall, r) =>
  `M${x + r} ${y}h${wide - 2 * r}q${r} 0 ${r} ${r}v${tall - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - wide}q${-r} 0 ${-r} ${-r}v${2 * r - tall}q0 ${-r} ${r} ${-r}z`;

/** @type {(y: number, apart: number, x?: number) => number[][]} */
const pair = (y, apart, x = 50) => [[x - apart, y, 9.5], [x + apart, y, 9.5]];

/** @type {(name: string, colour: string, head: string, ...behind: Part[]) => Drawing} */
const robot = (name, colour, head, ...behind) => ({
  name, colour, eyes: pair(53, 13), mouth: [50, 73],
  parts: [[STEEL, slab(30, 82, 40, 15, 4)], ...behind, [OWN, head], [STEEL, slab(23, 40, 54, 26, 12)]],
});

/** @type {Record<string, Drawing>} */
export const DRAWINGS = {
  frog: {
    name: "Burp", colour: "#4cd964", eyes: [[30, 30, 10.5], [70, 30, 10.5]], mouth: [50, 56],
    parts: [
      [OWN, oval(20, 89, 16, 7) + oval(80, 89, 16, 7)],
      [OWN, "M15 42C4 8 50 2 47 33h6C50 2 96 8 85 42c18 22 8 50-35 50S-3 64 15 42z"],
      ["#d9f99d", "M26 86c6-14 42-14 48 0c-12 5-36 5-48 0z", FLAT],
      ["#ff8fa3", oval(20, 57, 6, 4) + oval(80, 57, 6, 4), FLAT],
    ],
  },
  cat: {
    name: "Noodle", colour: "#ff9430", eyes: pair(52, 17), mouth: [50, 71],
    parts: [
      [OWN, "M13 50L13 7l25 18q12-4 24 0L87 7v43c10 28-10 43-37 43S3 78 13 50z"],
      ["#ffc2cf", "M20 20l11 8-11 9zM80 20l-11 8 11 9z", FLAT],
      ["#c95a12", "M47 26h6l-3 14zM39 29l5-2v10zM61 29l-5-2v10z", FLAT],
      [CREAM, oval(50, 74, 19, 14), FLAT],
      [INK, "M46 62h8l-4 4z"],
      [LINE, "M23 68L3 65M24 75L6 81M77 68l20-3M76 75l18 6"],
    ],
  },
  ghost: {
    name: "Boo", colour: "#f1eeff", eyes: pair(39, 12), mouth: [50, 58],
    parts: [
      [OWN, "M20 46C18-8 82-8 80 46l11-6c12 4 0 20-9 24l3 30-14-9-10 11-11-11-11 11-10-11-14 9 3-30C9 60-3 44 9 40z"],
      ["#ffb3c7", oval(28, 54, 5, 3.5) + oval(72, 54, 5, 3.5), FLAT],
    ],
  },
  crab: {
    name: "Pinch", colour: "#ff5252", eyes: pair(50, 12), mouth: [50, 70],
    parts: [
      [OWN, "M22 76L5 86l4 6 15-6-3 10h8l6-10zM78 76l17 10-4 6-15-6 3 10h-8l-6-10z"],
      [OWN, "M13 36l8-2 8 22-9 6zM87 36l-8-2-8 22 9 6z"],
      [OWN, "M13 6l6 18 9-16c14 14 6 33-9 33S-4 18 13 6zM87 6l-6 18-9-16c-14 14-6 33 9 33s23-23 6-35z"],
      [OWN, oval(50, 66, 37, 24)],
      ["#ffb0a0", oval(25, 68, 5, 3.5) + oval(75, 68, 5, 3.5), FLAT],
    ],
  },
  whale: {
    name: "Spout", colour: "#4a9dff", eyes: pair(54, 14, 39), mouth: [39, 72],
    parts: [
      ["#bfeaff", "M38 30C36 16 20 24 20 13c2-10 16-8 19 5c3-13 17-15 19-5c0 11-16 3-18 17z"],
      [OWN, "M4 64C4 22 68 20 73 58c4 6 9 0 8-10c-8-3-12-10-10-19c6 0 11 3 13 8c2-5 7-8 13-8c2 9-1 15-6 19c3 28-14 45-48 45C18 93 4 84 4 64z"],
      ["#d6efff", "M11 80c20 6 46 7 66 1c-14 13-54 15-66-1z", FLAT],
    ],
  },
  chick: {
    name: "Peep", colour: "#ffe03d", eyes: pair(38, 14), mouth: [50, 57],
    parts: [
      [OWN, "M44 20C30 8 40 2 48 12c-2-14 14-12 7 1c12-8 16 2 3 8z"],
      [OWN, "M22 60C8 60 2 50 4 42l18 4zM78 60c14 0 20-10 18-18l-18 4z"],
      [OWN, oval(50, 51, 33, 34)],
      [CREAM, "M14 64l12 10 10-5 14 9 14-9 10 5 12-10c0 44-72 44-72 0z"],
      ["#ff8a1f", "M42 49l8-5 8 5-8 6z"],
    ],
  },
  bat: {
    name: "Flap", colour: "#a678ff", eyes: pair(47, 11), mouth: [50, 66],
    parts: [
      ["#7343d6", "M32 50L12 30C2 44 0 62 4 80q7-10 12 0q6-9 16-2zM68 50l20-20c10 14 12 32 8 50q-7-10-12 0q-6-9-16-2z"],
      [OWN, oval(41, 91, 6, 5) + oval(59, 91, 6, 5)],
      [OWN, "M26 42C22 28 24 14 29 5l15 21h12L71 5c5 9 7 23 3 37c8 26-2 47-24 47S18 68 26 42z"],
      ["#ffc2ef", "M30 17l7 11-7 5zM70 17l-7 11 7 5z", FLAT],
    ],
  },
  cone: {
    name: "Scoop", colour: "#ffa6d2", eyes: pair(38, 13), mouth: [50, 54],
    parts: [
      ["#f0bd72", "M26 62h48L50 98z"],
      [LINE, "M40 72l15 14M60 72L45 86"],
      [OWN, "M19 50C12 4 88 4 81 50c12 8 4 22-8 16c-4 8-12 8-16 3c-4 5-12 5-15 0c-4 5-12 4-15-3c-12 6-20-8-8-16z"],
      ["#ff3b5c", oval(52, 11, 8)],
    ],
  },
  toast: {
    name: "Crumb", colour: "#c98a4b", eyes: pair(48, 13), mouth: [50, 68],
    parts: [
      [OWN, "M16 44C-6 28 12 8 50 8s56 20 34 36v43q0 7-7 7H23q-7 0-7-7z"],
      ["#ffe2ad", "M24 40C6 28 22 16 50 16s44 12 26 24v46H24z", FLAT],
      ["#ffd51f", "M40 22l19-4 3 12-19 4z"],
      ["#ffab8f", oval(30, 64, 5, 3.5) + oval(70, 64, 5, 3.5), FLAT],
    ],
  },
  alien: {
    name: "Zorp", colour: "#c4f03a", eyes: [[50, 48, 15]], mouth: [50, 73],
    parts: [
      [OWN, "M34 34L19 14l5-3 18 19zM66 34l15-20-5-3-18 19z"],
      ["#ff6bd6", oval(20, 11, 8) + oval(80, 11, 8)],
      [OWN, "M50 24c48 0 42 36 22 54l8 18H62l-4-8H42l-4 8H20l8-18C8 60 2 24 50 24z"],
      ["#8fbf1a", oval(24, 46, 3) + oval(28, 57, 2.5) + oval(76, 50, 3.5), FLAT],
    ],
  },
  mushroom: {
    name: "Button", colour: "#f048b8", eyes: pair(61, 11.5), mouth: [50, 79],
    parts: [
      [CREAM, "M28 42h44c12 40 8 54-22 54S16 82 28 42z"],
      [OWN, "M4 42C8-8 92-8 96 42c0 10-20 6-46 6S4 52 4 42z"],
      [CREAM, oval(49, 20, 10, 8) + oval(22, 33, 7, 6) + oval(76, 31, 8, 7), FLAT],
    ],
  },
  teapot: {
    name: "Brew", colour: "#2fd6c8", eyes: pair(53, 12, 52), mouth: [52, 72],
    parts: [
      [OWN, "M76 42c28-10 30 40 0 38v-8c18 0 16-28 0-22z"],
      [OWN, "M26 80C6 76 12 52 2 38h13c4 8 4 16 13 17z"],
      [CREAM, slab(33, 86, 38, 10, 4) + oval(52, 13, 7)],
      [OWN, oval(52, 61, 32, 30)],
      [CREAM, "M31 37c2-24 40-24 42 0z"],
    ],
  },
  bolt: robot("Bolt", "#b9c6e4", slab(14, 28, 72, 58, 8),
    [STEEL, slab(47, 12, 6, 20, 2) + slab(4, 46, 92, 20, 4)], ["#ff5252", oval(50, 11, 8)]),
  dome: robot("Dome", "#8fd8ff", "M10 86V56c0-52 80-52 80 0v30z",
    ["#ffe03d", slab(40, 5, 20, 18, 6)]),
  telly: robot("Telly", "#e6c79a", slab(6, 30, 88, 56, 14),
    [STEEL, "M46 32L24 7l5-3 21 23L71 4l5 3-22 25z"]),
  cog: robot("Cog", "#e0b83c", oval(50, 54, 37, 35),
    [STEEL, "M41 6h18v20H41zM2 45h96v18H2zM10 28l13-13 14 14-13 13zM90 28L77 15 63 29l13 13z"]),
  funnel: robot("Funnel", "#a5dcb4", slab(16, 34, 68, 52, 6),
    [STEEL, "M8 36l36-20V3h12v13l36 20z"]),
  plug: robot("Plug", "#f0a9a0", "M8 28h84v26c0 22-14 33-42 33S8 76 8 54z",
    ["#ffe03d", slab(26, 4, 13, 30, 4) + slab(61, 4, 13, 30, 4)]),
};
