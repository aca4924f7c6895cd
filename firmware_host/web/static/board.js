// @ts-nocheck
// The ring of I Need a New Butt!: the border of a 9 by 5 grid, clockwise from the top left.

import { h } from "./dom.js";
import { disc, picture } from "./parts.js";

function cell(at) {
  if (at < 9) return [1, at + 1];
  if (at < 12) return [at - 7, 9];
  return at < 21 ? [5, 21 - at] : [25 - at, 1];
}

// `offers` maps a space to the attributes of its button. `marked` spaces have been picked.
export function board({ spaces }, inside, offers = new Map(), marked = []) {
  const space = ({ colour, symbol, tile, mover }, at) => {
    const holds = [tile ? "a tile" : "no tile", mover && `player ${mover}`].filter(Boolean);
    const attributes = {
      style: `grid-area: ${cell(at).join(" / ")}`,
      "data-colour": colour,
      "data-tile": tile,
      "data-marked": marked.includes(at),
      ...(offers.get(at) ?? { role: "img", "aria-label": [at + 1, colour, ...holds].join(", ") }),
    };
    return h(offers.has(at) ? "button.space" : "div.space", attributes,
      h("span.number", null, `${at + 1}`),
      mover ? disc(mover) : picture(symbol),
    );
  };
  return h("div.board", { role: "group", "aria-label": "The board" },
    h("div.inside", null, inside),
    spaces.map(space),
  );
}

export function spares({ spare }) {
  return spare.length > 0 && h("p.spares", null, "Spare", spare.map((card) =>
    h("span.butt", { role: "img", "aria-label": card.name }, picture(card.picture)),
  ));
}
