"""From a post-edit to what is kept of it: links, corrections and the weight step."""
