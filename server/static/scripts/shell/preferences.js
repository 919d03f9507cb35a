// What this browser remembers about its user.

const DEFAULTS = {
  translator: "",
  workspace: "default", // On a server with keys, the key decides.
  theme: "system",
  start: "suggestion", // What an untouched segment's field holds: "suggestion" or "empty".
};

/** As they are now, with what other tabs have saved. */
export function storedPreferences() {
  return { ...DEFAULTS, ...JSON.parse(localStorage.getItem("redraft.preferences")) };
}

// Read once: a change in another tab must not move this tab's open document to another workspace.
export const preferences = storedPreferences();

export function savePreferences(changes) {
  const merged = { ...storedPreferences(), ...changes };
  localStorage.setItem("redraft.preferences", JSON.stringify(merged));
}
