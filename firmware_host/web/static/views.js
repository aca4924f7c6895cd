// Each game's own web view, by the path that a page gives as `view`. The box puts a script for each
// ahead of the page's own, so they are all here by the first draw. A game need not have one.

/** @type {Record<string, Record<string, (page: any, extras?: any) => import("./dom.js").Part> | undefined>} */
export const views = {};
