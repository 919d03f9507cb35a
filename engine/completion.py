"""Continues what a translator has typed."""

from redraft.engine.translation import Translation
from redraft.engine.translator import Translator


def complete(
    translator: Translator, text: str, prefix: str, nbest: int, draft: str | None
) -> Translation:
    """The best translation that starts with the prefix, or the best one's remaining words."""
    passage = translator.translate(text, 50, draft=draft, search_confirmed=True)
    texts = [passage.text(), *passage.alternatives(50)]
    fitting = [candidate for candidate in texts if candidate.startswith(prefix)]
    rest = " ".join(texts[0].split()[len(prefix.split()) :])
    best, *others = fitting or [prefix + (rest if prefix[-1].isspace() or not rest else f" {rest}")]
    return Translation(best, others[: nbest - 1], warnings=passage.warnings)
