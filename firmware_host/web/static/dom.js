// Pages arrive whole, and are patched into the elements that are there. So focus, typed text and
// selection outlive an update. Words only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";

// h("p.note", {key, onclick, ...attributes}, ...children). A child that is false or "" is left out.
export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const { key, ...attributes } = props ?? {};
  if (classes.length) attributes.class = classes.join(" ");
  return { tag, key, attributes, children };
}

export function patch(parent, children) {
  const wanted = new Map();
  children.forEach((group, place) =>
    [group].flat().forEach((child, n) => {
      if (child) wanted.set(`${place} ${child.tag} ${child.key ?? n}`, child);
    }),
  );
  for (const node of [...parent.childNodes]) if (!wanted.has(node.key)) node.remove();
  const kept = new Map([...parent.childNodes].map((node) => [node.key, node]));
  [...wanted].forEach(([key, child], place) => {
    const node = kept.get(key) ?? Object.assign(create(child.tag), { key });
    update(node, child);
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place]);
  });
}

function create(tag) {
  if (!tag) return document.createTextNode("");
  return ["svg", "path"].includes(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== child) node.data = child;
    return;
  }
  for (const name of Object.keys({ ...node.given, ...child.attributes })) {
    const value = child.attributes[name];
    if (name.startsWith("on")) node[name] = value;
    else if (value === node.given?.[name]) continue;
    else if (name === "style") node.style.cssText = value ?? "";
    else if (value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  node.given = child.attributes;
  patch(node, child.children);
}

// For screen readers: said once, when it changes.
export function speak(...phrases) {
  patch(document.getElementById("spoken"), [phrases.filter(Boolean).join(". ")]);
}
