// The stand-in network: made-up routers, which can be taken out of the box's reach.
import { find, stamp } from "./elements.js";

/** @typedef {{name: string, password: string, in_reach: boolean}} RouterView */

/** @param {RouterView[]} routers @param {import("./hands.js").Send} send */
export function showRouters(routers, send) {
  const list = find("#routers");
  routers.forEach(({ name, password, in_reach: inReach }, place) => {
    const row = list.children[place] ?? list.appendChild(stamp("#router"));
    const box = /** @type {HTMLInputElement} */ (find("input", row));
    if (!box.onchange) {
      find("span", row).textContent = name;
      find("code", row).textContent = password;
      box.onchange = () => send({ type: "router", name, in_reach: box.checked });
    }
    if (box.dataset.told !== `${inReach}`) box.checked = inReach; // or a frame would undo a click
    box.dataset.told = `${inReach}`;
  });
}
