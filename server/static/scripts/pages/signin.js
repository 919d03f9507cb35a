// For a server that has API keys.

import { api } from "../shell/api.js";
import { h, labelled } from "../shell/dom.js";
import { apiKey, keepKey } from "../shell/key.js";

const REPLACES =
  "This browser is signed in already, and this invitation would take the place of that key. " +
  "If it is meant for someone else, pass the link on. Without a copy, your own key is lost.";

/** `refusal` is why the server did not take the key that this browser has, if it has one. */
export function signInPage(refusal) {
  // An invitation has its key after the `#`, which browsers send to no server.
  const [, value] = /^#\/join\/(\w+)$/.exec(location.hash) ?? [];
  const key = h("input", {
    type: "password",
    required: true,
    autocomplete: "current-password",
    value,
  });
  const stay = h("input", { type: "checkbox" });
  const problem = h("p.problem", { role: "alert" }, apiKey() && !value && refusal?.message);

  async function onsubmit(event) {
    event.preventDefault();
    const secret = key.value.trim().replace(/^.*#\/join\//, ""); // A whole invitation will do.
    try {
      if (!/^[!-~]+$/.test(secret)) throw new Error("That is not a key: copy it again.");
      await api.session(secret);
      keepKey(secret, { beyondThisTab: stay.checked });
      if (value) history.replaceState(null, "", "#/");
      location.reload();
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  const hint = value
    ? "Your invitation has filled it in. Keep the link, to sign in again."
    : "The key opens one workspace. A manager can invite you.";
  const element = h(
    "form.sheet.sign-in",
    { onsubmit },
    h("h1", {}, "Sign in"),
    labelled("API key", key, hint),
    h("label.checkbox", {}, stay, "Stay signed in on this computer"),
    value && apiKey() && value !== apiKey() && h("p.question", {}, REPLACES),
    problem,
    h("button.primary", { type: "submit" }, "Sign in"),
  );
  return { title: "Sign in", element, shown: () => key.focus() };
}

export const joinPage = () => signInPage(null);
