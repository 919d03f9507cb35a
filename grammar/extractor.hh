// Online grammar extraction: the rules for one sentence, from a sample S of the bitext and the
// occurrences L in the post-edits. One extractor serves both.
#pragma once

#include "grammar/bitext.hh"
#include "grammar/grammar.hh"
#include "grammar/lookup_table.hh"
#include "grammar/rule_scorer.hh"

namespace redraft {

// A limit of zero means none.
struct ExtractionOptions {
  size_t sample_size = 0;   // The most occurrences in S.
  size_t lookup_limit = 0;  // The most occurrences in L, per scope.
  size_t rule_limit = 0;    // The most rules per source side from the bitext. Zero prunes nothing.
  Word last_class = 0;      // Words up to this id are class tokens.
};

struct Evidence {
  const Bitext& bitext;
  const LookupTable& postedits;
  Scopes scopes;
  const LookupTable* draft;  // Holds just the draft of this sentence, if there is one.
  const Lexicon& lexicon;
  std::span<const WordHint> hints;
};

// For benchmarks, and for tests that bound the work done.
struct ExtractionWork {
  size_t occurrences = 0;
  double match_seconds = 0, extract_seconds = 0, score_seconds = 0;
};

Grammar ExtractGrammar(Words sentence, const Evidence& evidence, const ExtractionOptions& options,
                       ExtractionWork& work);

}  // namespace redraft
