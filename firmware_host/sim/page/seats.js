// The ten hand-held buttons, each with its key and its player's name.
import { find, stamp } from "./elements.js";

const buttons = Array.from({ length: 10 }, (_, index) => makeButton(index + 1));
find("#seats").append(...buttons);

/** @param {number} seat */
function makeButton(seat) {
  const button = stamp("#seat");
  const key = seat % 10;
  button.dataset.button = `${seat}`;
  button.dataset.keys = `Digit${key} Numpad${key}`;
  button.style.setProperty("--hue", `${(seat - 1) * 36 + 8}`);
  find("kbd", button).textContent = `${key}`;
  return button;
}

/** @param {Record<number, string>} names */
export function showSeats(names) {
  for (const button of buttons) {
    const seat = Number(button.dataset.button);
    button.classList.toggle("taken", seat in names);
    find("span", button).textContent = names[seat] ?? `Seat ${seat}`;
  }
}

showSeats({});
