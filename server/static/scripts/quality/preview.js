// An HTML or Markdown document beside its translation, as their readers would see them.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { languageName } from "../shell/format.js";
import { api } from "./api.js";
import { showWhenReady } from "./lists.js";

export const hasPreview = ({ format }) => ["HTML", "Markdown"].includes(format);

/**
 * The frame's policy lets nothing run or be fetched, so this page has to fill it.
 * @param {string} title
 * @param {string} markup
 */
function frame(title, markup, ready) {
  const onload = () => {
    const page = element.contentDocument;
    const inside = /** @type {Window & typeof globalThis} */ (element.contentWindow);
    const parsed = new inside.DOMParser().parseFromString(`<!doctype html>${markup}`, "text/html");
    page.documentElement.replaceWith(parsed.documentElement);
    ready(page);
  };
  const element = h("iframe", { title, sandbox: "allow-same-origin", src: "editor/preview-frame" });
  element.addEventListener("load", onload, { once: true });
  return h("section", {}, h("h3", {}, title), element);
}

/** @param {Job} job */
export function previewDialog({ document: header, outbox }) {
  const content = h("div.previews");
  const pages = new Set();
  const close = openDialog({ title: `Preview of ${header.name}`, body: content });

  /** The other page follows the one that is being read. */
  function scrolled(page) {
    const room = ({ scrollingElement: it }) => it.scrollHeight - it.clientHeight;
    if (!page.hasFocus() && !page.defaultView.frameElement.matches(":hover")) return;
    const share = page.scrollingElement.scrollTop / room(page);
    for (const other of pages) {
      if (other !== page) other.scrollingElement.scrollTop = share * room(other);
    }
  }

  function ready(page) {
    pages.add(page);
    page.addEventListener("keydown", (event) => event.key === "Escape" && close());
    page.addEventListener("scroll", () => scrolled(page));
  }

  const frames = ({ source, target }) => [
    frame(`Source: ${languageName(header.source_lang)}`, source, ready),
    frame(`Translation: ${languageName(header.target_lang)}`, target, ready),
  ];
  const loading = outbox.flush().then(() => api.preview(header.id));
  showWhenReady(content, "Writing the translation…", loading.then(frames));
}
