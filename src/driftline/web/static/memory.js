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

/** Keep what `now()` gives for this tab alone, in case the page is reloaded or a phone drops it in the background. */
export function keepForReload(key, now) {
  const keep = () => {
    try {
      sessionStorage.removeItem(key);
      sessionStorage.setItem(key, JSON.stringify(now()));
    } catch {
      // Storage is switched off, or this is too large for it.
    }
  };
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
}

/** What `keepForReload` kept, or null on a fresh visit. */
export function keptFromReload(key) {
  const reloaded = document.wasDiscarded || performance.getEntriesByType("navigation")[0]?.type === "reload";
  try {
    return reloaded ? JSON.parse(sessionStorage.getItem(key)) : null;
  } catch {
    return null;
  }
}
