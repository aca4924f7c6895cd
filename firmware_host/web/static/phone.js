// @ts-nocheck
// One player's page.

import { board, spares } from "./board.js";
import { h, patch, speak } from "./dom.js";
import { Keepsake } from "./keepsake.js";
import { Link } from "./link.js";
import { disc, notice, players, wordsOf } from "./parts.js";
import { nameForm, seatForm } from "./seats.js";
import { Turn } from "./turn.js";

const main = document.querySelector("main");
const link = new Link({ watch: false, onchange: draw });
const turn = new Turn(link, draw);
const keepsake = new Keepsake(draw);

function draw() {
  const { page } = link;
  const fresh = turn.follow(page?.you);
  if (page) keepsake.follow(page);
  patch(main, page ? [null, ...sections(page)] : [link.codeForm()]);
  speak(...(page ? wordsOf(page.screen) : []), page?.you?.prompt?.title);
  if (fresh && page?.you) {
    scrollTo(0, 0);
    // The button that had the focus has gone: start from the new question, not from the top.
    const lost = document.activeElement === document.body;
    if (lost) main.querySelector(".asked")?.focus({ preventScroll: true });
  }
}

function sections(page) {
  const { you, phase } = page;
  const me = page.players.find((player) => player.seat === you?.seat);
  const lobby = phase === "lobby";
  const offered = !you && page.on_offer.length > 0;
  const ring = !page.standings && page.board;
  return [
    h("header", null,
      h("h1", null, page.game || "Tablepop"),
      me && h("p.me", null, disc(me.seat), me.name),
    ),
    offered && seatForm(link),
    me && lobby && nameForm(link, me),
    ring ? board(ring, notice(page.screen), turn.spaces(), turn.marked()) : screen(page),
    turn.heading(),
    turn.secret(),
    turn.choices(),
    keepsake.current(),
    you && !page.board && hand(you),
    page.players.length > 0 && !page.standings && players(page),
    ring && spares(ring),
    keepsake.earlier(),
    !you && !offered && seatForm(link),
    turn.dock(),
  ];
}

function offeredAs(you, label) {
  return you?.prompt?.choices.some((choice) => choice.label === label);
}

// What is there to be picked is not listed a second time.
function screen({ screen: shown, you }) {
  const picking = shown.rows.some(([label]) => offeredAs(you, label));
  return !picking && notice(shown);
}

function hand(you) {
  const cards = you.hand.filter((card) => !offeredAs(you, card.text));
  return cards.length > 0 && h("details.hand", { open: true },
    h("summary", null, "Your cards"),
    cards.map(notice),
  );
}
