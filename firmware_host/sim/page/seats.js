// The ten hand-held buttons, each with its key and its player's name.
const buttons = Array.from({ length: 10 }, (_, index) => makeButton(index + 1));
document.getElementById("seats").append(...buttons);

function makeButton(seat) {
  const button = document.getElementById("seat").content.firstElementChild.cloneNode(true);
  const key = seat % 10;
  button.dataset.button = seat;
  button.dataset.keys = `Digit${key} Numpad${key}`;
  button.style.setProperty("--hue", (seat - 1) * 36 + 8);
  button.querySelector("kbd").textContent = key;
  return button;
}

export function showSeats(names) {
  for (const button of buttons) {
    const seat = button.dataset.button;
    button.classList.toggle("taken", seat in names);
    button.querySelector("span").textContent = names[seat] ?? `Seat ${seat}`;
  }
}

showSeats({});
