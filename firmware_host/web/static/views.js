// A game's own web view, fetched when a page first names it. import() is newer than ES2018, so a
// script element fetches a two-line module that the box writes, which hands the view to `arrived`.

/** @type {Map<string, any>} */
const views = new Map();
/** @type {Map<string, () => void>} */
const awaited = new Map();

const RETRY_MS = 3000;
const { trustedTypes } = /** @type {any} */ (window);
const loader = { createScriptURL: (/** @type {string} */ path) => `/load${path}` };
const policy = trustedTypes ? trustedTypes.createPolicy("views", loader) : loader;

/**
 * The module at /games/<id>/<file>.js, or null until it has come, when `redraw` is called.
 * A stylesheet beside it with the same name comes with it.
 * @param {string | null | undefined} path
 * @param {() => void} redraw
 */
export function view(path, redraw) {
  if (path && !awaited.has(path)) {
    awaited.set(path, redraw);
    const script = Object.assign(document.createElement("script"), { type: "module" });
    script.src = policy.createScriptURL(path);
    script.onerror = () => setTimeout(() => awaited.delete(path), RETRY_MS);
    document.head.append(script);
  }
  return (path && views.get(path)) || null;
}

/** @param {string} path @param {unknown} module @param {string | null} styles */
export function arrived(path, module, styles) {
  const ready = () => {
    views.set(path, module);
    const redraw = awaited.get(path);
    if (redraw) redraw();
  };
  if (!styles) return ready();
  const sheet = { rel: "stylesheet", href: styles, onload: ready, onerror: ready };
  document.head.append(Object.assign(document.createElement("link"), sheet));
}
