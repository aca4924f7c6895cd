// @ts-nocheck
// What this player is asked, and the buttons that answer it.

import { h } from "./dom.js";
import { notice, picture } from "./parts.js";

export class Turn {
  #number;
  #sure = null; // the index of a final choice that waits for a second tap
  #looking = false;

  constructor(link, redraw) {
    this.link = link;
    this.redraw = redraw;
  }

  // True if this is a new question.
  follow(you) {
    this.you = you;
    if (you?.number === this.#number) return false;
    [this.#number, this.#sure, this.#looking] = [you?.number, null, false];
    return true;
  }

  get #choices() {
    return this.you?.prompt?.choices ?? [];
  }

  #send(what, more) {
    this.link.send({ do: what, number: this.#number, ...more });
  }

  // The second half of a double tap would land on whatever came up after the first.
  #tap(action) {
    return (event) => event.detail > 1 || (action(), this.redraw());
  }

  #attributes({ chosen, final }, index) {
    const pick = () => (final ? (this.#sure = index) : this.#send("pick", { index }));
    const pressed = chosen || index === this.#sure;
    return { "aria-pressed": `${pressed}`, onclick: this.#tap(pick) };
  }

  spaces() {
    const button = (choice, index) =>
      [choice.space, { ...this.#attributes(choice, index), "aria-label": choice.label }];
    return new Map(this.#choices.map(button).filter(([space]) => space !== null));
  }

  marked() {
    return this.you?.prompt?.picked.map((choice) => choice.space) ?? [];
  }

  heading() {
    const prompt = this.you?.prompt;
    return prompt && h("h2.asked", { tabindex: -1 }, prompt.title);
  }

  choices() {
    if (!this.you?.prompt) return null;
    const button = (choice, index) =>
      // A bare tile is picked on the board alone.
      (choice.space === null || choice.picture.length > 0) &&
      h(this.#choices.length > 1 ? "button.choice" : "button.choice.go", { key: choice.label, ...this.#attributes(choice, index) },
        picture(choice.picture),
        h("span", null, h("b", null, choice.label), choice.detail && h("small", null, choice.detail)),
      );
    const voted = this.#choices.find((choice) => choice.chosen);
    const { picked } = this.you.prompt;
    return h("div.choices", { role: "group", "aria-label": this.you.prompt.title },
      picked.length > 0 && h("p.hint", null, `Picked: ${picked.map((c) => c.label).join(", ")}`),
      this.#choices.map(button),
      h("p.hint", { role: "status" }, voted && "Your vote is in. Tap another to change it."),
    );
  }

  secret() {
    if (!this.you?.secret) return null;
    const onclick = this.#tap(() => (this.#looking = !this.#looking));
    return h("div.secret", null,
      h("button.go", { onclick, "aria-expanded": `${this.#looking}` },
        this.#looking ? "Hide it" : "Look, in secret",
      ),
      h("div", { "aria-live": "polite" }, this.#looking && notice(this.you.secret)),
    );
  }

  dock() {
    const sure = this.#choices[this.#sure];
    const way = this.you?.move_on;
    const back = this.you?.prompt?.picked.length > 0;
    const button = (name, label, action) => h(name, { onclick: this.#tap(action) }, label);
    // Moving on from a peek that is still covered is allowed, but it is not the thing to do.
    const next = this.you?.secret && !this.#looking ? "button.next" : "button.next.go";
    return (sure || way || back) && h("div.dock", null,
      back && button("button.back", "Back", () => this.#send("back")),
      sure && button("button.confirm.go", `Confirm: ${sure.label}`, () =>
        this.#send("pick", { index: this.#sure }),
      ),
      way && button(next, way[0].toUpperCase() + way.slice(1), () => this.#send("next")),
    );
  }
}
