// Joins the parts of the page to the daemon, and finds it again when it has been away.
import { play, silence } from "./buzzer.js";
import { letGo, listen } from "./hands.js";
import { showPads } from "./pads.js";
import { showPanel } from "./panel.js";
import { showSeats } from "./seats.js";

const RETRY_MS = 1000;
const GONE = "Tablepop has stopped. Start it again with “tablepop sim”, and this page will carry on.";
const ASLEEP = "The screen is asleep. Press any button.";
let socket;

function send(order) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
}

// Screen readers repeat a line that is set again, even to the same words.
function say(id, text) {
  const line = document.getElementById(id);
  if (line.textContent !== text) line.textContent = text;
}

function show(view) {
  document.body.classList.add("connected");
  document.body.style.setProperty("--hold", `${view.holdMs}ms`);
  for (const part of document.querySelectorAll("[data-button], [data-motion]")) {
    part.disabled = !view.fitted.includes(part.dataset.button ?? "shake");
  }
  showPanel(view.pixels, view.contrast);
  showSeats(view.names);
  showPads(view.pads, send);
  document.getElementById("add-pad").disabled = !view.roomForPads;
  say("words", view.words);
  say("notice", view.lit ? "" : ASLEEP);
  view.tones.forEach(play);
}

function showGone() {
  document.body.classList.remove("connected");
  letGo();
  silence();
  showPanel("", 0);
  showPads([], send);
  say("words", "");
  say("notice", GONE);
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/table`);
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = () => {
    showGone();
    setTimeout(connect, RETRY_MS);
  };
}

connect();
listen(send);
document.getElementById("add-pad").onclick = () => send({ type: "add-pad" });
