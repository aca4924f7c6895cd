// The decks of each game. Adding one and editing one have pages of their own.

import { h } from "../dom.js";
import { download, get, post, state } from "./box.js";
import { counted, group, sentence } from "./controls.js";
import { addDeck } from "./deck-adding.js";
import { editDeck } from "./deck-editing.js";

/** @typedef {{name: string, ours: boolean, count: number, adult: number, problem: string}} Deck */
/** @typedef {{id: string, title: string, columns: string[], key: string, groups: string[], decks: Deck[]}} Shelf */
/** @typedef {{texts: string[], adult: boolean}} CardRow */

/** @type {{games: Shelf[], most_bytes: number} | null} */
let library = null;
/** What is up in place of the list. It outlives a look at another tab. @type {(() => import("../dom.js").Child[]) | null} */
let inner = null;

export const decks = {
  title: "Decks",
  open: load,
  draw: () => (inner ? inner() : library ? library.games.map(shelfOf) : [h("p.hint", null, "Fetching the decks…")]),
};

async function load() {
  library = await get("decks");
  state.redraw();
}

/** @param {typeof inner} page */
function show(page) {
  inner = page;
  state.redraw();
  scrollTo(0, 0);
}

function back() {
  show(null);
  return load();
}

/** @param {Shelf} shelf */
function shelfOf(shelf) {
  const most = library ? library.most_bytes : 0;
  return group(shelf.title,
    shelf.decks.map((deck) => deckOf(shelf, deck)),
    h("button.go.wide", { "aria-label": `Add a deck to ${shelf.title}`, onclick: () => show(addDeck(shelf, most, back)) }, "Add a deck"),
  );
}

/** @param {Shelf} shelf @param {Deck} deck */
function deckOf(shelf, { name, ours, count, adult, problem }) {
  const query = { game: shelf.id, name };
  const edit = async () => {
    const opened = await get("deck/cards", query);
    if (opened) show(editDeck(shelf, name, opened, back));
  };
  const adults = adult === 0 ? "" : adult === count ? ", all for adults" : `, ${adult} for adults`;
  return h("details.item", { key: name },
    h("summary", null, name,
      problem ? h("small.refusal", null, sentence(problem)) : h("small", null, counted(count, "card") + adults)),
    h("div.chips", null,
      !ours && !problem && h("button", { onclick: edit }, "Edit"),
      h("button", { onclick: () => download("deck/file", query, name) }, "Download"),
      !ours && h("button", { onclick: async () => (await post("deck/remove", { query })) && load() }, "Remove")),
  );
}
