// What this browser remembers about its user.

const DEFAULTS = {
  translator: "",
  workspace: "default", // On a server with keys, the key decides.
  theme: "system",
  start: "suggestion", // What an untouched segment's field holds: "suggestion" or "empty".
};

// Read once: a change in another tab must not move this tab's open document to another workspace.
export const preferences = {
  ...DEFAULTS,
  ...JSON.parse(localStorage.getItem("redraft.preferences")),
};

export function savePreferences(changes) {
  localStorage.setItem("redraft.preferences", JSON.stringify(Object.assign(preferences, changes)));
}

export const apiKey = sessionStorage.getItem("redraft.key") ?? localStorage.getItem("redraft.key");

export function keepKey(key, { beyondThisTab }) {
  dropKey();
  (beyondThisTab ? localStorage : sessionStorage).setItem("redraft.key", key);
}

export function dropKey() {
  sessionStorage.removeItem("redraft.key");
  localStorage.removeItem("redraft.key");
}

export function rememberPosition(documentId, position) {
  localStorage.setItem(`redraft.position.${documentId}`, position);
}

export function lastPosition(documentId) {
  return JSON.parse(localStorage.getItem(`redraft.position.${documentId}`));
}

export function forgetPosition(documentId) {
  localStorage.removeItem(`redraft.position.${documentId}`);
}
