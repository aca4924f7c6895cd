// The socket to the box. It comes back by itself, and each page that it brings is the whole state.

import { h, patch } from "./dom.js";

const SILENCE_MS = 8000; // the box says something every 3 s
const RETRY_MS = 1000;
const REFUSALS = {
  code: "",
  wrong: "That is not the code on the box.",
  wait: "Too many wrong codes. Try again in ten seconds.",
  full: "The box has no room for another screen.",
};

// A browser that refuses storage can still play, until it reloads.
const unstored = new Map();
export function remember(name, value) {
  unstored.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {}
}
export function recall(name) {
  try {
    return localStorage.getItem(name) ?? unstored.get(name) ?? "";
  } catch {
    return unstored.get(name) ?? "";
  }
}

export class Link {
  page = null;
  refused = null; // why the box wants a code
  #socket;
  #timer;
  #token;

  constructor({ watch, onchange }) {
    this.watch = watch;
    this.onchange = onchange;
    const scanned = location.pathname.match(/^\/([a-z]{5})$/i);
    if (scanned) {
      remember("code", scanned[1].toUpperCase());
      history.replaceState(null, "", "/");
    }
    // A socket that slept through a locked screen can look open for minutes, so start afresh.
    const wake = () => document.hidden || this.refused || this.#connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    this.#connect();
  }

  send(request) {
    if (request.do === "sit" && this.#token) remember("token", this.#token);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  codeForm() {
    const onsubmit = (event) => {
      event.preventDefault();
      remember("code", event.target.code.value.trim().toUpperCase());
      this.#connect();
    };
    const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
    return h("form.entry", { onsubmit },
      h("h1", null, "Tablepop"),
      h("label", { for: "code" }, "The code on the box"),
      h("input", { id: "code", required: true, maxlength: 8, ...typing }),
      h("p.refusal", { role: "alert" }, REFUSALS[this.refused]),
      h("button.go", null, this.watch ? "Watch" : "Join"),
      h("p.hint", null, "No code showing? Pick Phones in the box's options or its pause menu."),
    );
  }

  #connect() {
    this.#hangUp(SILENCE_MS);
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket`));
    const token = this.watch ? "" : recall("token");
    this.#token = token;
    socket.onopen = () =>
      socket.send(JSON.stringify({ code: recall("code"), token, watch: this.watch }));
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => {
      this.#showLost(true);
      this.#hangUp(RETRY_MS);
    };
  }

  #hear({ token, page, refused }) {
    this.#retryIn(SILENCE_MS);
    this.#token = token ?? this.#token;
    if (!page && !refused) return;
    if (refused) {
      this.#hangUp(RETRY_MS);
      clearTimeout(this.#timer); // the same code again would only use up guesses
    }
    this.#showLost(false);
    [this.page, this.refused] = [page ?? null, refused ?? null];
    this.onchange();
  }

  #hangUp(retryMs) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#retryIn(retryMs);
  }

  #retryIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#showLost(true);
      if (!document.hidden) this.#connect();
    }, ms);
  }

  #showLost(lost) {
    patch(document.getElementById("link"), [lost && "Looking for the box…"]);
    document.body.classList.toggle("lost", lost);
  }
}
