// Brings a page up to date in place, so that focus, scrolling and typing are not disturbed.

const isField = (node) => node.matches("input, select, textarea");
const alike = (one, other) => one.nodeName === other.nodeName && (one.id ?? "") === (other.id ?? "");

/** Makes `old` like `fresh`. The fields in `typedIn` keep their values. */
export function morph(old, fresh, typedIn) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const value = isField(old) && (typedIn.has(old) ? old.value : fresh.value);
  copyAttributes(old, fresh);
  if (!old.isEqualNode(fresh) || old.querySelector("input, select, textarea")) {
    morphChildren(old, fresh, typedIn);
  }
  if (value !== false && old.value !== value) old.value = value;
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, typedIn) {
  const wanted = [...fresh.childNodes];
  const kept = new Map([...old.children].filter((one) => one.id).map((one) => [one.id, one]));
  let cursor = old.firstChild;
  for (const node of wanted) {
    const match = node.id ? kept.get(node.id) : cursor;
    if (match?.parentNode === old && alike(match, node)) {
      while (cursor !== match) cursor = removed(cursor);
      cursor = match.nextSibling;
      morph(match, node, typedIn);
    } else {
      old.insertBefore(node, cursor);
    }
  }
  while (cursor) cursor = removed(cursor);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
