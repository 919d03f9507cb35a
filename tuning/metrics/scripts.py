"""Which languages a word-based metric must split into characters."""


def is_unspaced(lang: str) -> bool:
    return lang.lower().replace("_", "-").split("-")[0] in {"ja", "zh"}
