// Brings part of a page up to date in place, so that focus, scrolling, half-made input and transitions survive.
//
// Elements are matched by `id`, or else by their order. A field changes only when the server's own value for it does.
//   data-keep="viewBox class"   these attributes belong to a script, and are left alone
//   data-client                 the children belong to a script, and are left alone

const loadedStyles = new Map();

/** Load the styles and scripts that some HTML needs, once each. */
export function loadParts({ styles, scripts }) {
  return Promise.all([...styles.map(loadStyle), ...scripts.map((name) => import(`/static/${name}`))]);
}

function loadStyle(name) {
  if (!loadedStyles.has(name)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/${name}` });
    loadedStyles.set(name, new Promise((resolve) => (link.onload = link.onerror = resolve)));
    document.head.append(link);
  }
  return loadedStyles.get(name);
}

export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content);
}

function morphChildren(parent, wanted) {
  const olds = [...parent.childNodes];
  const named = new Map(olds.filter(idOf).map((node) => [idOf(node), node]));
  const unnamed = new Map();
  for (const node of olds.filter((old) => !idOf(old)).reverse()) {
    if (!unnamed.has(node.nodeName)) unnamed.set(node.nodeName, []);
    unnamed.get(node.nodeName).push(node);
  }
  const pairs = [...wanted.childNodes].map((node) => {
    const old = idOf(node) ? named.get(idOf(node)) : unnamed.get(node.nodeName)?.pop();
    named.delete(idOf(node));
    return [old?.nodeName === node.nodeName ? old : undefined, node];
  });
  const kept = new Set(pairs.map(([old]) => old));
  olds.filter((old) => !kept.has(old)).forEach((old) => old.remove());

  let place = parent.firstChild;
  for (const [old, node] of pairs) {
    // Moving an element would drop its focus and close its dialog, so the text around it moves instead.
    while (old?.nodeType === Node.ELEMENT_NODE && place && place.nodeType !== Node.ELEMENT_NODE) {
      const text = place;
      place = place.nextSibling;
      text.remove();
    }
    if (old === place) place = place.nextSibling;
    else parent.insertBefore(old ?? node, place);
    if (old) morphNode(old, node);
  }
}

// Not `.id`, which in a form is the field of that name.
function idOf(node) {
  return node.getAttribute?.("id");
}

function morphNode(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  const before = servedValue(old);
  const keep = keptAttributes(old, node);
  for (const { name } of [...old.attributes]) {
    if (!keep.includes(name) && !node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (!keep.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!node.hasAttribute("data-client")) morphChildren(old, node);
  if (servedValue(old) !== before) resetField(old);
}

function keptAttributes(old, node) {
  // The server sends no style attribute, so any there is came from a script.
  const keep = ["style", ...(node.getAttribute("data-keep")?.split(" ") ?? [])];
  if (old.matches("details, dialog")) keep.push("open");
  if (old.matches("[role=tab]")) keep.push("aria-selected", "tabindex");
  if (old.matches("[role=tabpanel]")) keep.push("hidden");
  return keep;
}

function servedValue(field) {
  if (field.matches("input, textarea")) return `${field.name} ${field.defaultValue} ${field.defaultChecked}`;
  if (field.matches("select")) return [...field.options].map((option) => option.value + option.defaultSelected).join();
}

function resetField(field) {
  if (field.matches("select")) for (const option of field.options) option.selected = option.defaultSelected;
  else if (["checkbox", "radio"].includes(field.type)) field.checked = field.defaultChecked;
  else if (field.type !== "file") field.value = field.defaultValue;
  if (field.matches("select:not([multiple])") && field.selectedIndex < 0) field.selectedIndex = 0;
}
