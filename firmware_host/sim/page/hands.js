// Keys, mouse and fingers. Each holds one button, which is down while any of them holds it.
const held = new Map(); // key code or pointer id -> button
const WOBBLES = {
  shake: [{ rotate: ["0deg", "-9deg", "9deg", "0deg"] }, { duration: 200, iterations: 5 }],
  knock: [{ translate: ["0 0", "0 -5px", "0 1px", "0 0"] }, { duration: 180 }],
};
let send;

function move(button, down) {
  if (button.classList.contains("down") === down) return;
  button.classList.toggle("down", down);
  const { button: name, motion } = button.dataset;
  if (name) send({ type: "button", name, down });
  else if (down && motion) wobble(motion);
  else if (down) button.click();
}

function wobble(name) {
  send({ type: "motion", name });
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  document.getElementById("dome").animate(...WOBBLES[name]);
}

function press(holder, button) {
  if (button.disabled) return;
  release(holder); // its last release may have gone to another window
  held.set(holder, button);
  move(button, true);
}

function release(holder) {
  const button = held.get(holder);
  if (held.delete(holder) && ![...held.values()].includes(button)) move(button, false);
}

export function letGo() {
  [...held.keys()].forEach(release);
}

// Digits go by their place and letters by their name, which suits every layout.
function buttonFor({ code, key }) {
  const names = [code, key, key.toLowerCase()];
  const buttons = [...document.querySelectorAll("[data-keys]")];
  return buttons.find((button) => button.dataset.keys.split(" ").some((k) => names.includes(k)));
}

function keyDown(event) {
  if (event.metaKey) letGo(); // macOS reports no releases while Command is down
  if (event.metaKey || event.ctrlKey || event.altKey) return;
  const tabbedTo = event.target.closest("button");
  const button = tabbedTo && ["Enter", " "].includes(event.key) ? tabbedTo : buttonFor(event);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) press(event.code, button);
}

function keyUp(event) {
  if (held.has(event.code)) event.preventDefault(); // or Space would click a focused button again
  release(event.code);
}

function partAt(event) {
  return event.target.closest("[data-button], [data-motion]");
}

function pointerDown(event) {
  document.activeElement.blur();
  if (event.button === 0 && partAt(event)) press(event.pointerId, partAt(event));
}

// A screen reader clicks with no pointer, and so with no press or release.
function click(event) {
  if (event.detail || event.pointerType || !partAt(event)) return;
  press("click", partAt(event));
  release("click");
}

export function listen(sender) {
  send = sender;
  addEventListener("keydown", keyDown);
  addEventListener("keyup", keyUp);
  addEventListener("pointerdown", pointerDown);
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("click", click);
  addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", letGo);
  // A clicked button must not take the focus, or Enter would stop meaning OK.
  addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  // A long touch is a hold, not a call for the browser's menu.
  addEventListener("contextmenu", (event) => partAt(event) && event.preventDefault());
}
