// What this browser keeps between visits, as JSON by key.

const unsaved = new Map();

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`driftline:${key}`)) ?? unsaved.get(key);
  } catch {
    return unsaved.get(key);
  }
}

export function remember(key, value) {
  unsaved.set(key, value);
  try {
    if (value === undefined) localStorage.removeItem(`driftline:${key}`);
    else localStorage.setItem(`driftline:${key}`, JSON.stringify(value));
  } catch {
    // With storage switched off, it lasts as long as the page.
  }
}
