// Online grammar extraction: the rules for one sentence, from a sample S of the bitext and the
// occurrences L in the post-edits. One extractor serves both.
#pragma once

#include "grammar/bitext_sample.hh"
#include "grammar/grammar.hh"
#include "grammar/lookup_table.hh"
#include "grammar/rule_scorer.hh"

namespace redraft {

struct Evidence {
  BitextSample& bitext;  // Also keeps the account of the work done.
  const LookupTable& postedits;
  Scopes scopes;
  const LookupTable* draft;  // Holds just the draft of this sentence, if there is one.
  const Lexicon& lexicon;
};

// `lookup_limit` is the most occurrences in L, per scope. Zero means all.
Grammar ExtractGrammar(Words sentence, const Evidence& evidence, size_t lookup_limit);

}  // namespace redraft
