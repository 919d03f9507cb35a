// The API key that this tab signs in with.
//
// No tab can empty another's `sessionStorage`. So a sign-out is dated where all tabs see it, and a
// key counts only while that date is the one that it was entered under.

import { savePreferences } from "./preferences.js";

const [KEY, SIGNED_OUT] = ["redraft.key", "redraft.signedOut"];

const lastSignOut = () => localStorage.getItem(SIGNED_OUT) ?? "";
const beforeThisPage = lastSignOut();
if ((sessionStorage.getItem(SIGNED_OUT) ?? "") !== beforeThisPage) sessionStorage.removeItem(KEY);

// Read once: a key that another tab enters may open another workspace.
const key = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

export const isSignedOut = () => lastSignOut() !== beforeThisPage;
export const apiKey = () => (isSignedOut() ? null : key);

/** @param {string} secret */
export function keepKey(secret, { beyondThisTab }) {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
  sessionStorage.setItem(SIGNED_OUT, lastSignOut());
  (beyondThisTab ? localStorage : sessionStorage).setItem(KEY, secret);
}

export function signOut() {
  localStorage.removeItem(KEY);
  savePreferences({ translator: "" });
  localStorage.setItem(SIGNED_OUT, String(Date.now()));
  leaveIfSignedOut();
}

/** For each `storage` event, and for a page that comes back from the browser's history. */
export function leaveIfSignedOut() {
  if (!isSignedOut()) return;
  history.replaceState(null, "", "#/");
  location.reload();
}
