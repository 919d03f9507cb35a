// The addresses of the pages that show one thing.

export const projectAddress = (id) => `#/projects/${encodeURIComponent(id)}`;
export const documentAddress = (id) => `#/documents/${encodeURIComponent(id)}`;
