"""From a text to its translations: pieces, grammars, drafts, search and completion."""
