// @ts-nocheck
// Taking a seat, and changing one's name in the lobby.

import { h } from "./dom.js";
import { recall, remember } from "./storage.js";
import { disc } from "./parts.js";

function nameField(name) {
  const typing = { autocomplete: "nickname", autocapitalize: "words", enterkeyhint: "done" };
  return [
    h("label", { for: "name" }, "Your name"),
    h("input", { id: "name", maxlength: 12, value: name, ...typing }),
  ];
}

function sit(link, seat) {
  const name = document.getElementById("name")?.value ?? "";
  if (name) remember("name", name);
  link.send({ do: "sit", seat, name });
}

// With a key for each refusal, a screen reader says the same reason again.
function refusal({ refusal: refused }) {
  return refused && h("p.refusal", { key: refused.number, role: "alert" }, refused.reason);
}

export function seatForm(link) {
  const { phase, on_offer: offers } = link.page;
  const lobby = phase === "lobby";
  const offer = ({ seat, name, joined }) =>
    h("button.seat", { key: seat, onclick: () => sit(link, seat) },
      disc(seat), joined ? `I am ${name}` : "Free",
    );
  const none = {
    lobby: "Every seat is taken.",
    menu: "Seats open once a game is picked.",
  }[phase] ?? "You are watching. To play here, hold Back on the box, then Phones, Open a seat.";
  return h("section.entry", null,
    lobby && offers.length > 0 && nameField(recall("name")),
    refusal(link.page),
    offers.length > 0
      ? [h("h2", null, "Where do you sit?"), h("div.seats", null, offers.map(offer))]
      : h("p.hint", null, none),
    h("a", { href: "/screen" }, "Use this as the big screen"),
  );
}

export function nameForm(link, me) {
  const onsubmit = (event) => {
    event.preventDefault();
    sit(link, me.seat);
  };
  return h("form.entry", { onsubmit },
    h("h2", null, `You are in seat ${me.seat}. Start the game on the box.`),
    nameField(me.name),
    refusal(link.page),
    h("div.pair", null,
      h("button", { type: "button", onclick: () => link.send({ do: "leave" }) }, "Leave seat"),
      h("button", null, "Change name"),
    ),
  );
}
