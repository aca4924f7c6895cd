// @ts-nocheck
// The big screen. It only listens.

import { board, spares } from "./board.js";
import { h, patch, speak } from "./dom.js";
import { Link } from "./link.js";
import { recall } from "./storage.js";
import { notice, players, wordsOf } from "./parts.js";

const main = document.querySelector("main");
const link = new Link({ watch: true, onchange: draw });
addEventListener("resize", fit);

function draw() {
  const { page } = link;
  patch(main, page ? [null, ...sections(page)] : [link.codeForm()]);
  speak(...(page ? wordsOf(page.screen) : []));
  fit();
}

function sections(page) {
  const shown = notice(page.screen);
  const listed = page.players.length > 0 && !page.standings;
  return [
    h("header", null,
      h("h1", null, page.game || "Tablepop"),
      page.phase === "lobby" &&
        h("p", null, "Join at ", h("b", null, location.host), " with ", h("b", null, recall("code"))),
    ),
    h("div.stage.fitted", { "data-standings": page.standings },
      page.board && !page.standings ? board(page.board, shown) : shown,
    ),
    listed && h("aside.fitted", null, players(page), page.board && spares(page.board)),
  ];
}

// Nobody scrolls a television, so the type shrinks until everything is on it.
function fit() {
  for (const part of main.querySelectorAll(".fitted")) {
    const box = part.querySelector(".inside") ?? part;
    const spills = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    let scale = 1;
    do part.style.setProperty("--fit", scale);
    while (spills() && (scale *= 0.92) > 0.15);
  }
}
