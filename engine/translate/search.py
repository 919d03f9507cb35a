"""One search of a sentence's grammar, with the workspace's weights and language models."""

from collections.abc import Sequence

from redraft.engine.model.parameters import Conditions, Floats, to_vector
from redraft.engine.translate.kbest import KBest
from redraft.engine.translate.prefix import Prefix
from redraft.engine.translate.sentence import Sentence
from redraft.grammar.features import CACHES, FEATURE
from redraft.memory.workspace import Workspace
from redraft.native._native import CacheModel, decode

_STATIC_MODELS = [FEATURE["LanguageModel"], FEATURE["ClassModel"]]
_MATCHES = 4  # The near matches whose n-grams are favoured.


class Search:
    """Copies what it needs of the workspace, so that no post-edit has to wait while it runs."""

    def __init__(
        self, sentence: Sentence, workspace: Workspace, tuned: Floats, typed: str = ""
    ) -> None:
        """With some text `typed`, it finds what follows that."""
        self.sentence = sentence
        settings, model = sentence.settings, sentence.model
        sizes = [len(workspace.by_id), *workspace.scopes.sizes(sentence.context)]
        self._conditions = Conditions(sizes, sentence.draft is not None, settings)
        drift = workspace.habits.drift() if settings.online_weights else {}
        self._weights = self._conditions.weights(tuned + to_vector(drift))
        self._separators = model.manifest.separators | workspace.habits.separators()
        self._prefix = None
        if typed:
            self._prefix = Prefix(
                typed, sentence.source, model, workspace.lexicon, sentence.vocabulary
            )
        is_adaptive = settings.adaptive_lm and workspace.by_id
        self._learned = workspace.language_model.snapshot() if is_adaptive else None
        has_document = is_adaptive and settings.scopes
        self._document = workspace.scopes.recent_targets(sentence.context) if has_document else []

    def run(self, k: int) -> KBest:
        sentence, prefix, settings = self.sentence, self._prefix, self.sentence.settings
        grammar, terms = sentence.grammar, sentence.terms
        if prefix:
            grammar = prefix.remainder(grammar)
            terms = [term for term in terms if not any(prefix.covered[slice(*term[0])])]
        derivations, sentence.hypotheses_scored = decode(
            grammar,
            self._weights,
            sentence.model.language_model,
            caches=self._caches(),
            k=k,
            pop_limit=settings.pop_limit,
            beam=settings.beam * max(0.05, float(self._weights[_STATIC_MODELS].sum())),
            zones=sentence.source.zones,
            terms=terms,
            prefix=prefix.pair.target if prefix else [],
        )
        return KBest(
            sentence.source,
            derivations,
            self._conditions,
            sentence.vocabulary,
            sentence.model.target_lang,
            self._separators,
            sentence.draft,
            prefix.pair if prefix else None,
        )

    def _caches(self) -> list[CacheModel | None]:
        """The adaptive language models. All but the workspace's are quick enough to build anew."""
        sentence = self.sentence
        corpora: dict[str, Sequence[Sequence[int]]] = {
            "Document": self._document,
            "Match": [match.lesson.target for match in sentence.matches[:_MATCHES]],
            "Draft": [sentence.draft.pair.target] if sentence.draft else [],
            "Similar": sentence.similar_targets,
        }
        models = {name: CacheModel(corpus) if corpus else None for name, corpus in corpora.items()}
        models["Workspace"] = self._learned
        return [models[name] for name in CACHES]
