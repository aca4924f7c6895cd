// The virtual pads: twelve keys and an LED each.
import { buttons, find, stamp } from "./elements.js";

/** @typedef {import("./hands.js").Send} Send */
/** @typedef {{number: number, found: boolean, light: keyof typeof LIGHTS, flash: string, flashes: number}} PadView */

const KEYS = "123456789*0#";
const LIGHTS = { off: "dark", waiting: "answer wanted", done: "answer in" };
/** @type {Record<string, [PropertyIndexedKeyframes, KeyframeAnimationOptions]>} */
const FLASHES = {
  yes: [{ opacity: [0, 1, 1, 1, 0] }, { duration: 500 }],
  no: [{ opacity: [0, 1] }, { duration: 100, iterations: 6 }],
};

const rack = find("#pads");
const shown = new Map();

/** @param {number} number @param {Send} send */
function makePad(number, send) {
  const pad = stamp("#pad");
  pad.ariaLabel = `Pad ${number}`;
  pad.style.order = `${number}`;
  const unplug = find(".unplug", pad);
  unplug.ariaLabel = `Unplug pad ${number}`;
  unplug.onclick = () => send({ type: "remove-pad", pad: number });
  for (const key of KEYS) {
    const button = Object.assign(document.createElement("button"), { textContent: key });
    button.className = "key";
    button.onclick = () => send({ type: "pad-press", pad: number, key });
    pad.append(button);
  }
  return rack.appendChild(pad);
}

/** @param {HTMLElement} pad @param {PadView} view */
function update(pad, { number, found, light, flash, flashes }) {
  find("span", pad).textContent = found ? `Pad ${number}` : "wait…";
  for (const key of buttons(".key", pad)) key.disabled = !found;
  const led = find(".led", pad);
  led.dataset.light = light;
  led.ariaLabel = `LED: ${LIGHTS[light]}`;
  if (flashes > Number(led.dataset.flashes)) {
    const [frames, timing] = FLASHES[flash];
    led.animate(frames, { ...timing, pseudoElement: "::after" });
  }
  led.dataset.flashes = `${flashes}`;
}

/** @param {PadView[]} views @param {Send} send */
export function showPads(views, send) {
  for (const [number, pad] of shown) {
    if (views.some((view) => view.number === number)) continue;
    pad.remove();
    shown.delete(number);
  }
  for (const view of views) {
    if (!shown.has(view.number)) shown.set(view.number, makePad(view.number, send));
    update(shown.get(view.number), view);
  }
}
