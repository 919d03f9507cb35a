// The people of a workspace, for its manager.

import { api } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { choice, copyText, h, labelled, show, spoken, table } from "../shell/dom.js";
import { date } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { keepKey } from "../shell/key.js";
import { notify } from "../shell/notices.js";
import { ownName, person } from "../shell/people.js";

const ROLES = [
  ["translator", "Translator"],
  ["reviewer", "Reviewer"],
  ["manager", "Manager"],
];
const MEANING =
  "A translator translates and comments. A reviewer also approves and sends back. " +
  "A manager also invites and revokes.";

/** @param {string} label */
const nameField = (label, value) =>
  labelled(label, h("input", { name: "name", value, required: true, maxlength: 255, dir: "auto" }));

/**
 * Once the dialog that is open has closed.
 * @param {string} title
 * @param {string} key
 * @param {string} advice
 */
function showKey(title, key, advice) {
  const link = `${location.origin}${location.pathname}#/join/${key}`;
  function field(label, value) {
    const input = h("input", { value, readonly: true });
    const onclick = () => copyText(input) && (button.textContent = "Copied");
    const button = h(
      "button",
      { "aria-label": `Copy the ${label.toLowerCase()}`, onclick },
      "Copy",
    );
    return h("div.copyable", {}, labelled(label, input), button);
  }
  const body = [h("p", {}, advice), field("Link", link), field("Key", key)];
  return new Promise((closed) => {
    function open() {
      openDialog({ title, body });
      addEventListener("dialogclosed", closed, { once: true });
    }
    addEventListener("dialogclosed", open, { once: true });
  });
}

/** @param {(...values: any[]) => any} done */
function inviteDialog(done) {
  openDialog({
    title: "Invite someone",
    body: [nameField("Name"), labelled("Role", choice({ name: "role" }, ROLES), MEANING)],
    action: "Invite",
    async submit(form) {
      const { key } = await api.invite(form);
      const advice = "Send them this link. It signs them in, and is shown only now.";
      showKey(`${form.name} is invited`, key, advice).then(done);
    },
  });
}

/** @param {Api["Session"]} session */
function firstKeyDialog(session) {
  const warning =
    `From then on everyone needs a key, CAT tools too. Yours opens the workspace ` +
    `“${session.workspace}”; keys for other workspaces are made with “redraft keys create”.`;
  openDialog({
    title: "Become the manager",
    body: [nameField("Your name", ownName(session)), h("p.question", {}, warning)],
    action: "Make my key",
    async submit({ name }) {
      const { key } = await api.invite({ name, role: "manager" });
      keepKey(key, { beyondThisTab: true });
      const advice =
        "This browser is signed in. Keep the key, to sign in elsewhere: it is shown only now.";
      showKey("Your key", key, advice).then(() => location.reload());
    },
  });
}

/** @param {Api["Session"]} session */
function withoutKeys(session) {
  const text =
    "This server has no keys, so whoever reaches it may do everything. With keys, each person " +
    "signs in under their own name, as a translator, a reviewer or a manager.";
  const start = h("button.primary", { onclick: () => firstKeyDialog(session) }, "Set up a team");
  return h("div.empty", {}, h("h2", {}, "Work as a team"), h("p", {}, text), start);
}

/** @param {App} app */
export async function peoplePage({ session }) {
  const list = h("div.sheet.list");

  function revoke({ id, name }) {
    openDialog({
      title: `Revoke the key of ${name || id}?`,
      body: h("p", {}, "It stops working at once. What was done with it stays."),
      action: "Revoke",
      danger: true,
      submit: () => api.revoke(id).then(load),
    });
  }

  function roleOf({ id, name, role, revoked, is_caller }) {
    const title = ROLES.find(([value]) => value === role)?.[1] ?? "Machine translation only";
    if (revoked || is_caller || !role) return title;
    const onchange = ({ target: { value } }) =>
      api.setRole(id, value).then(
        () => notify(`${name || id} is now a ${value}.`),
        (error) => load().finally(() => notify(error.message, { error: true })),
      );
    return choice({ "aria-label": `Role of ${name || id}`, onchange }, ROLES, role);
  }

  function row(key) {
    const { id, name, created, revoked, is_caller } = key;
    const button = { "aria-label": `Revoke ${name || id}`, onclick: () => revoke(key) };
    const you = is_caller && h("span.badge.plain", {}, "You");
    return h(
      "tr",
      {},
      h("td.name", {}, person(name || "Unnamed key"), " ", you),
      h("td", {}, roleOf(key)),
      h("td.quiet.short", {}, h("code", {}, `${id}…`)),
      h("td.quiet.short", {}, date(created)),
      h(
        "td.tools.quiet",
        {},
        revoked ? `Revoked ${date(revoked)}` : !you && h("button", button, "Revoke"),
      ),
    );
  }

  async function load() {
    const keys = (await api.keys()).sort(
      (a, b) => Number(Boolean(a.revoked)) - Number(Boolean(b.revoked)),
    );
    const headings = ["Name", "Role", "Key", "Invited", spoken("Actions")];
    show(list, session.signed_in ? table(headings, keys.map(row)) : withoutKeys(session));
  }

  await load();
  const invite = h("button.primary", { onclick: () => inviteDialog(load) }, icon("plus"), "Invite");
  const header = h("header", {}, h("h1", {}, "People"), session.signed_in && invite);
  return { title: "People", element: h("div.page", {}, header, list) };
}
