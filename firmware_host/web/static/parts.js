// What the phone and the big screen both show.

import { h } from "./dom.js";

// Text art as the outline of its lit pixels.
export function outline(rows) {
  const runs = (row, y) =>
    [...row.matchAll(/#+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`);
  return rows.flatMap(runs).join("");
}

export function picture(rows) {
  if (!rows?.length) return null;
  const viewBox = `0 0 ${rows[0].length} ${rows.length}`;
  return h("svg.picture", { viewBox, "aria-hidden": "true", style: `--wide: ${rows[0].length}` },
    h("path", { d: outline(rows) }),
  );
}

export function notice({ title, text, note, pictures, rows, colour }) {
  return h("section.notice", { "data-colour": colour || false },
    title && h("p.title", null, title),
    pictures.length > 0 && h("div.pictures", null, pictures.map(picture)),
    text && h("p.text", null, text),
    note && h("p.note", null, note),
    rows.length > 0 && h("dl", null, rows.map(([name, value]) =>
      h("div", null, h("dt", null, name), h("dd", null, value)),
    )),
  );
}

export function wordsOf({ title, text, note, rows }) {
  return [title, text, note, ...rows.map((row) => row.join(": "))];
}

export function disc(seat) {
  return h("span.disc", null, `${seat}`);
}

export function butt({ name, picture: art, halves }) {
  const label = `${name}, ${halves} of 2 halves`;
  return h("span.butt", { role: "img", "aria-label": label, "data-halves": halves }, picture(art));
}

export function players({ players: everyone, board }) {
  return h("ul.players", { "aria-label": "Players" }, everyone.map((player) => {
    const state = ["won", "left", "waiting", "answered"].find((name) => player[name]);
    const mark = { won: "★ wins", left: "left", waiting: "to play", answered: "✓ in" }[state];
    const cards = board?.cards[player.seat];
    return h("li", { key: player.seat, "data-state": state },
      disc(player.left ? "–" : player.seat), // someone else may have that seat by now
      h("span.name", null, player.name),
      mark && h("span.mark", null, mark),
      cards && h("span.butts", null, cards.map(butt)),
      "score" in player && h("span.score", null, `${player.score}`),
    );
  }));
}
