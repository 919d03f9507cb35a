"""One sentence's grammar: extracted rules, and those of terms, near matches and a draft."""

from collections.abc import Collection, Mapping

from redraft.engine.model.folder import Model
from redraft.engine.settings import Settings
from redraft.engine.translate.draft import Draft
from redraft.grammar.aligned_pair import Cosines
from redraft.grammar.features import features
from redraft.grammar.rules import Rule, Site, Span
from redraft.grammar.template import Template, make_template
from redraft.memory.glossary import TermHit
from redraft.memory.matches import NEAR, NearMatch
from redraft.memory.workspace import Workspace
from redraft.native._native import BitextSample, Vocabulary, extract_grammar
from redraft.store.records import Context
from redraft.text.lazy import cached_property
from redraft.text.preparing.source import Source
from redraft.text.words.forms import LAST_CLASS

_CLOSE, _CLOSE_IF_ONE_EDIT = 0.85, 0.6  # From here on, a match's wording is kept.
_MATCH_RULES = 2  # The near matches that become rules.
_SIMILAR = 30  # Pairs of the bitext, whose n-grams are favoured.


class Background:
    """What the static bitext has on one sentence. It is the same in every workspace."""

    def __init__(self, source: Source, model: Model, settings: Settings) -> None:
        self.source = source
        self.words = Vocabulary(model.vocabulary).encode(source.forms)
        self.similar = model.similar_pairs(self.words, _SIMILAR)
        self.similar_targets = [model.pair_words(n)[1] for n in self.similar]
        self.sample = BitextSample(
            model.bitext,
            sample_size=settings.sample_size,
            rule_limit=settings.rule_limit,
            last_class=LAST_CLASS,
            inner_gaps=settings.inner_gaps,
        )
        self.sample.prepare(self.words)


class Sentence:
    """Reads the workspace while it is being made, and keeps no hold of it."""

    def __init__(
        self,
        background: Background,
        model: Model,
        workspace: Workspace,
        context: Context,
        settings: Settings,
        draft: str | None = None,
        *,
        unmet: Collection[Span] | None = None,
        cosines: Cosines | None = None,
        follows_matches: bool = True,
    ) -> None:
        """Wishes have been granted in a `draft`, but for the terms at the `unmet` spans.

        The `cosines` are between the source's words and the draft's. A draft is kept as it is,
        unless the grammar `follows_matches`: then a near match may overrule it.
        """
        self.source = source = background.source
        self.model = model
        self.context, self.settings = context, settings
        self.vocabulary = vocabulary = Vocabulary(workspace.vocabulary)
        self.words = vocabulary.encode(source.forms)
        self.matches = workspace.near_matches(self.words, context) if settings.matches else []
        lexicon = workspace.lexicon
        self.draft = Draft(draft, source, model, lexicon, vocabulary, cosines) if draft else None
        self.similar_targets = background.similar_targets
        self.grammar, self.work = extract_grammar(
            self.words,
            background.sample,
            workspace.table,
            workspace.lexicon,
            scopes=workspace.scopes.ids(context),
            draft=self.draft.table if self.draft else None,
            lookup_limit=settings.lookup_limit,
        )
        self.terms: list[tuple[Span, list[int]]] = []
        self.hypotheses_scored = 0
        self._add_pass_through()
        self._add_terms(workspace.glossary.find(self.source, context.domain), unmet)
        for match in self.matches[: _MATCH_RULES if follows_matches else 0]:
            self._add_match(match, workspace.disputed(match.lesson, context))
        if self.draft:
            self._add_draft(self.draft, is_trusted=not follows_matches)

    @cached_property
    def target_forms(self) -> list[str]:
        """All that its rules can write."""
        return self.vocabulary.decode(self.grammar.target_words())

    def _add_pass_through(self) -> None:
        for i, copy in enumerate(self.vocabulary.encode(self.source.copies)):
            values = features({"PassThrough": 1, "PassThroughName": i in self.source.names})
            self.grammar.add([([copy], [(0, 0)], values, [])], [((i, i + 1), [])])

    def _add_terms(self, hits: list[TermHit], unmet: Collection[Span] | None) -> None:
        for hit in hits:
            if hit.inflected or (unmet is not None and hit.span not in unmet):
                continue
            target = self.vocabulary.encode(hit.rule.target)
            self.terms.append((hit.span, target))
            rule = Rule(target, hit.rule.links, features({"PassThrough": 1}), [])
            self.grammar.add([rule], [Site(hit.span, [])], assured=True)

    def _add_match(self, match: NearMatch, disputed: Collection[int]) -> None:
        if match.similarity < NEAR:
            return
        # The match leaves a gap where a term, or a post-edit that outranks it, disagrees.
        pair, contested = match.lesson.pair, self._in_terms()
        same = {
            i: at
            for i, at in match.same_words(self.words).items()
            if at not in contested and i not in disputed
        }
        if template := make_template(pair, same, len(self.words), LAST_CLASS):
            least = _CLOSE_IF_ONE_EDIT if match.edits <= 1 else _CLOSE
            is_close = match is self.matches[0] and match.similarity >= least
            values = {
                "Match.Words": template.kept,
                "Match.Similarity": template.kept * match.similarity**2,
                "Match.Close": is_close * len(self.words),
            }
            self._add_template(template, values, [match.lesson.sequence])

    def _add_draft(self, draft: Draft, *, is_trusted: bool) -> None:
        """The whole draft as a rule, with gaps for the terms that it lacks."""
        length, contested = len(self.words), self._in_terms()
        same = {i: i for i in range(length) if i not in contested}
        if template := make_template(draft.pair, same, length, LAST_CLASS):
            values = {
                "Draft.Words": template.kept,
                "Draft.Gaps": len(template.site.gaps),
                "Draft.Trusted": is_trusted * length,
            }
            self._add_template(template, values, [])

    def _add_template(
        self, template: Template, values: Mapping[str, float], postedits: list[int]
    ) -> None:
        rule = Rule(template.target, template.links, features(values), postedits)
        self.grammar.add([rule], [template.site], assured=True)

    def _in_terms(self) -> set[int]:
        return {i for span, _ in self.terms for i in range(*span)}
