// The virtual pads: twelve keys and an LED each.
const KEYS = "123456789*0#";
const LIGHTS = { off: "dark", waiting: "answer wanted", done: "answer in" };
const FLASHES = {
  yes: [{ opacity: [0, 1, 1, 1, 0] }, { duration: 500 }],
  no: [{ opacity: [0, 1] }, { duration: 100, iterations: 6 }],
};

const rack = document.getElementById("pads");
const shown = new Map();

function makePad(number, send) {
  const pad = document.getElementById("pad").content.firstElementChild.cloneNode(true);
  pad.ariaLabel = `Pad ${number}`;
  pad.style.order = number;
  const unplug = pad.querySelector(".unplug");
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

function update(pad, { number, found, light, flash, flashes }) {
  pad.querySelector("span").textContent = found ? `Pad ${number}` : "wait…";
  for (const key of pad.querySelectorAll(".key")) key.disabled = !found;
  const led = pad.querySelector(".led");
  led.dataset.light = light;
  led.ariaLabel = `LED: ${LIGHTS[light]}`;
  if (flashes > led.dataset.flashes) {
    const [frames, timing] = FLASHES[flash];
    led.animate(frames, { ...timing, pseudoElement: "::after" });
  }
  led.dataset.flashes = flashes;
}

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
