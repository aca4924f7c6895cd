// @ts-nocheck
// The score card. It is drawn here, in the phone's own type, so that any name or story can be on it.

import { h } from "./dom.js";
import { outline } from "./parts.js";

const WIDE = 1080;
const MARGIN = 90;
const [PAPER, INK, GOLD] = ["#fff6e0", "#1c1633", "#ffc93c"];

// The last game's cards stay within reach, since the box may be quick to play again.
export class Keepsake {
  #ending = null;
  #now = false;
  #seat;
  #drawn = {};

  constructor(redraw) {
    this.redraw = redraw;
  }

  follow({ game, players, you, keepsakes }) {
    const cards = keepsakes ?? you?.keepsakes;
    if (cards && !this.#now) this.#seat = you?.seat;
    this.#now = Boolean(cards);
    if (!cards) return;
    const ranked = players.filter((player) => !player.left);
    ranked.sort((a, b) => b.won - a.won || b.score - a.score);
    this.#ending = { game, ranked, ...cards };
  }

  current() {
    return this.#now && h("section", null, this.#card());
  }

  earlier() {
    return !this.#now && this.#ending &&
      h("details", null, h("summary", null, "The last game's keepsake"), this.#card());
  }

  #card() {
    const { game, ranked, logo, stories } = this.#ending;
    const told = ranked.filter((player) => player.seat in stories);
    const me = told.find((player) => player.seat === this.#seat) ?? told[0];
    const card = { game, ranked, me, logo, story: stories[me.seat] };
    const about = JSON.stringify(card);
    if (this.#drawn.about !== about) this.#drawn = { about, url: draw(card) };
    const { url } = this.#drawn;
    const other = ({ seat, name }) => {
      const onclick = () => ((this.#seat = seat), this.redraw());
      return h("button", { key: seat, onclick, "aria-current": `${seat === me.seat}` }, `${name}'s card`);
    };
    return h("div.keepsake", null,
      h("a.button", { href: url, download: `${game} - ${me.name}.png` }, "Save the picture"),
      h("img", { src: url, alt: `${game}. ${headline(me)}. ${card.story}` }),
      h("p.hint", null, "To put it in your photos, press and hold it."),
      told.length > 1 && h("div.pair", null, told.map(other)),
    );
  }
}

function headline({ name, won, score }) {
  return won ? `${name} won!` : `${name} scored ${score}`;
}

function draw(card) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDE });
  // Once to learn how tall the story makes it, and once more for good.
  canvas.height = paint(canvas.getContext("2d"), card);
  paint(canvas.getContext("2d"), card);
  return canvas.toDataURL("image/png");
}

function paint(pen, { game, ranked, me, story, logo }) {
  const fill = (colour, ...box) => {
    pen.fillStyle = colour;
    pen.fillRect(...box);
  };
  const font = (face) => (pen.font = `${face} system-ui, sans-serif`);
  const write = (text, align, x, y, colour = INK) => {
    [pen.textAlign, pen.fillStyle] = [align, colour];
    pen.fillText(text, x, y, WIDE - 2 * MARGIN);
  };
  fill(PAPER, 0, 0, WIDE, pen.canvas.height);
  fill(INK, 0, 0, WIDE, 440);
  paintLogo(pen, logo);
  font("800 72px");
  write(game, "center", WIDE / 2, 380, PAPER);
  font("800 96px");
  write(headline(me), "center", WIDE / 2, 590);
  let y = 630;
  font("italic 54px");
  for (const line of wrap(pen, `“${story}”`)) write(line, "center", WIDE / 2, (y += 74));
  y += 50;
  font("600 52px");
  for (const player of ranked) {
    if (player === me) fill(GOLD, MARGIN - 24, y + 20, WIDE - 2 * MARGIN + 48, 84);
    y += 84;
    write(player.won ? `${player.name} ★` : player.name, "left", MARGIN, y - 2);
    write(`${player.score}`, "right", WIDE - MARGIN, y - 2);
  }
  font("36px");
  const day = new Date().toLocaleDateString(undefined, { dateStyle: "long" });
  write(`Tablepop · ${day}`, "center", WIDE / 2, y + 120);
  return y + 190;
}

function paintLogo(pen, logo) {
  const scale = Math.floor(240 / logo.length);
  pen.setTransform(scale, 0, 0, scale, Math.round((WIDE - logo[0].length * scale) / 2), 50);
  pen.fillStyle = GOLD;
  pen.fill(new Path2D(outline(logo)));
  pen.resetTransform();
}

function wrap(pen, text) {
  const lines = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDE - 2 * MARGIN) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines;
}
