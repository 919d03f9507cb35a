// The addresses of the pages that show one thing.

/** @param {string} id */
export const projectAddress = (id) => `#/projects/${encodeURIComponent(id)}`;
/** @param {string} id */
export const documentAddress = (id) => `#/documents/${encodeURIComponent(id)}`;
