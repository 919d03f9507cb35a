"""Has the model write one sentence, with the evidence at hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from redraft.language.address import Address, manners
from redraft.language.facts import language
from redraft.language.lexicon import lexicon
from redraft.language.morphology import morphology
from redraft.native._native import Beam, Guide, Restrained, Steering, Tree
from redraft.neural.guidance.continuer import Continuer
from redraft.neural.guidance.evidence import Evidence
from redraft.neural.guidance.guide import choices_in, make_guide
from redraft.neural.guidance.reader import Reader
from redraft.neural.guidance.review import LETTERS, OVERRULED, Word, stale_position, words_of
from redraft.neural.guidance.rewards import Choice, Rewards
from redraft.neural.serving.examples import encode_pair
from redraft.neural.serving.lengths import LONGEST_SOURCE, Tokens, length_limit
from redraft.neural.serving.masking import Masked
from redraft.neural.serving.output import Output
from redraft.neural.serving.pipeline import Pipeline
from redraft.neural.serving.subwords import SPACE
from redraft.text.lazy import cached_property

_NEAR = 0.5  # The similarity from which a precedent may be followed too far.
_REVISIONS = 4  # Of one search, after which the model writes without the evidence.
# Log-probabilities: of the likeliest first word, and of one in the source's language.
_UNSURE, _TEMPTED = -1.3, -2.5


class Writer:
    """For one thread. Without `rewards`, the evidence only makes the search quicker."""

    def __init__(
        self,
        text: str,
        evidence: Evidence,
        reader: Reader,
        rewards: Rewards | None,
        workspace: str,
    ) -> None:
        ensemble = reader.ensemble
        self._text, self._evidence, self._subwords = text, evidence, ensemble.subwords
        self._new_tree = partial(ensemble.tree, workspace=workspace)
        self._sentence = self._masked(text)
        self._make_guide = partial(make_guide, self._sentence, evidence, reader, rewards, workspace)
        self._words = morphology(self._subwords.target_lang)
        self._steered: set[str] = set()
        self._openings: list[int] = []  # The first tokens of the attempts so far.

    def drafts(self, beam: Beam, skip: int = 0) -> Iterator[Output]:
        """Guided. For a caller who rejects that: unguided, labelled, and with another start."""
        for attempt in range(skip, 4):
            self._steered.clear()
            generate = partial(self._generate, beam, attempt)
            [output] = Pipeline(self._subwords, generate).translate([self._text])
            yield Output(self._with_ellipses(output.text), output.fault, frozenset(self._steered))

    def continuer(self, draft: str) -> Continuer:
        """For a translator who types in place of `draft`."""
        source = self._subwords.encode_source(self._sentence.text)
        trees = partial(self._tree, source), partial(self._new_tree, source, labelled=True)
        return Continuer(self._text, self._sentence, draft, self._subwords, self._guide, *trees)

    def choices_in(self, reference: str) -> Iterator[Choice]:
        """What guidance can be tuned on."""
        if example := encode_pair(self._text, reference, self._subwords):
            yield from choices_in(self._guide, self._new_tree(example[0]), example[1])

    @cached_property
    def _guide(self) -> Guide:
        return self._make_guide()

    def _tree(self, source: Sequence[int]) -> Tree:
        """Labelled, if the model is tempted to go on in the source's language."""
        tree, subwords = self._new_tree(source), self._subwords
        foreign = language(subwords.source_lang).closed_class
        foreign -= language(subwords.target_lang).closed_class
        likeliest = tree.likeliest(())
        words = (subwords.pieces[token].lstrip(SPACE) for token, it in likeliest if it > _TEMPTED)
        is_tempted = likeliest[0][1] < _UNSURE and any(word.lower() in foreign for word in words)
        return self._new_tree(source, labelled=True) if is_tempted else tree

    def _generate(self, beam: Beam, attempt: int, source: list[int]) -> Tokens:
        tree = self._new_tree(source, labelled=True) if attempt > 1 else self._tree(source)
        end, limit = self._subwords.end, length_limit(source)
        steering = Steering() if attempt else self._guide
        muted: set[Tokens] = set()  # Where the model decides alone.
        barred: dict[Tokens, list[int]] = {(): [*self._openings]} if attempt > 2 else {}
        banned: list[int] = []  # Barred everywhere.
        for revision in range(2 * _REVISIONS):
            restrained = Restrained(steering, muted, barred, banned)
            tokens = tuple(beam.search(tree, restrained, end, limit))
            words = list(words_of(tokens, tree, self._subwords))
            if forbidden := next(self._forbidden(words), None):
                at = forbidden.tokens.start
                at += self._subwords.pieces[tokens[at]] == SPACE
                if any(tokens[at] in earlier for earlier in barred.values()):
                    banned.append(tokens[at])  # The model has only put the word off.
                barred.setdefault(tokens[:at], []).append(tokens[at])
            elif attempt or (doubt := self._doubt(tokens, words, tree, source)) is None:
                break
            elif revision < _REVISIONS and tokens[:doubt] not in muted:
                muted.add(tokens[:doubt])
            else:
                return self._generate(beam, 1, source)
        self._openings.append(tokens[0])
        self._steered.update(word.text for word in words if word.overruled > OVERRULED)
        return tokens

    def _doubt(
        self, tokens: Tokens, words: Sequence[Word], tree: Tree, source: list[int]
    ) -> int | None:
        """The first position at which the evidence should not have been followed."""
        for word in words:
            if word.overruled > OVERRULED and (self._is_early(word) or not self._exists(word.text)):
                return word.tokens.start
        precedents = (*self._evidence.postedits[:1], *self._evidence.bitext)
        nearest = max(precedents, key=lambda precedent: precedent.similarity, default=None)
        if nearest and _NEAR <= nearest.similarity < 1:
            old = self._subwords.encode_source(self._masked(nearest.source).text)
            if old != source and len(old) <= LONGEST_SOURCE:
                return stale_position(tokens, tree, partial(self._new_tree, old))
        return None

    def _is_early(self, word: Word) -> bool:
        """Whether it begins an informal address that had better be put in afterwards.

        A small model knows few verbs that go with `du`, and writes around them, as in `bevor du
        es reinigen willst`. Its formal sentence is sound, and can be readdressed.
        """
        known = manners(self._subwords.target_lang)
        if not (known and self._evidence.is_informal):
            return False
        if word.text.lower() == known.subject(Address.INFORMAL):
            return True
        readings = lexicon(self._subwords.target_lang).read_as(word.text, "verb")
        return not word.tokens.start and bool(
            known.verbs(readings, Address.FORMAL, is_command=True)
        )

    def _with_ellipses(self, draft: str) -> str:
        """SentencePiece reads `…` as three dots, so a model can write only those."""
        precedents = self._evidence.postedits or self._evidence.bitext
        texts = "".join([self._text, *(precedent.target for precedent in precedents)])
        is_usual = "..." not in self._text and texts.count("…") > texts.count("...")
        return draft.replace("...", "…") if is_usual else draft

    def _exists(self, word: str) -> bool:
        """A new compound of known words is accepted only if the evidence has it."""
        is_listed = not self._words.has_dictionary or bool(self._words.lemmas(word))
        return is_listed or any(form.lower() in self._attested for form in self._words.forms(word))

    @cached_property
    def _attested(self) -> set[str]:
        evidence = self._evidence
        texts = [p.target for p in (*evidence.postedits, *evidence.bitext)]
        texts += [phrase.text for phrase in (*evidence.grammar, *evidence.usual)]
        return set(LETTERS.findall(" ".join([self._sentence.text, *texts]).lower()))

    def _forbidden(self, words: Sequence[Word]) -> Iterator[Word]:
        """The first word of each forbidden term, which may have several, or a hyphen."""
        terms = [parts for term in self._evidence.forbidden if (parts := LETTERS.findall(term))]
        for n, word in enumerate(words):
            for parts in terms:
                texts = [each.text for each in words[n : n + len(parts)]]
                if len(texts) == len(parts) and all(map(self._words.contains, texts, parts)):
                    yield word

    def _masked(self, text: str) -> Masked:
        return Masked(text, self._subwords.source_lang, self._subwords.knows)
