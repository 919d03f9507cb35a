"""The typed start of a translation, and the source words that it has dealt with."""

from itertools import groupby

from redraft.engine.model.folder import Model
from redraft.grammar.aligned_pair import align
from redraft.grammar.features import features
from redraft.grammar.rules import Rule
from redraft.native._native import Grammar, Lexicon, Vocabulary
from redraft.text.preparing.pair import make_pair
from redraft.text.preparing.source import Source
from redraft.text.words.forms import LAST_CLASS, is_content_word


class Prefix:
    def __init__(
        self, text: str, source: Source, model: Model, lexicon: Lexicon, vocabulary: Vocabulary
    ) -> None:
        forms = make_pair(source, text, model.target_lang, model.truecaser)
        self.pair = align(forms, lexicon, vocabulary, is_prefix=True)
        linked = {i for i, _ in self.pair.links}
        self.covered = [i in linked for i in range(len(source.forms))]
        # Words that the translator has passed: a verb that comes later, or words left out.
        self._passed: list[int] = []
        for is_linked, run in groupby(range(max(linked, default=0)), linked.__contains__):
            words = [i for i in run if not is_linked and self.pair.source[i] > LAST_CLASS]
            content = (i for i in words if is_content_word(source.forms[i], source.lang))
            last = max(content, default=-1)  # The function words after it go with the next word.
            self._passed += [i for i in words if i <= last]
            for i in words:
                self.covered[i] = i > last

    def remainder(self, grammar: Grammar) -> Grammar:
        rest = grammar.remainder(self.pair.target, self.covered, LAST_CLASS)
        if self._passed:
            deletion = Rule([], [], features({"Prefix.Skipped": 1}), [])
            rest.add([deletion], [((i, i + 1), []) for i in self._passed])
        return rest
