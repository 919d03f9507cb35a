// CKY over one sentence's grammar. Glue joins the spans from left to right, so with rules of
// bounded span the time is linear in the sentence length.
#pragma once

#include <cmath>
#include <vector>

#include "decoder/forest.hh"
#include "decoder/lm/ngram_scorer.hh"

namespace redraft {

// Source words that must come out as given. A rule may translate them only all together, with
// `target` in its target side. The grammar must hold one that does.
struct Term {
  Span span;
  std::vector<Word> target;
};

struct SearchOptions {
  size_t pop_limit = 200;   // The most hypotheses per span.
  float beam = INFINITY;    // Hypotheses this far behind a span's best are dropped.
  std::vector<Span> zones;  // Phrases to keep together: no rule's span may cross an edge.
  std::vector<Term> terms;  // They may not overlap.
  History history = History().Then(kBoundary);  // The words before the translation.
};

// `scored` counts the hypotheses that were scored. The forest points into the grammar.
Forest Search(const Grammar& grammar, std::span<const float> weights, NgramScorer& scorer,
              const SearchOptions& options, size_t& scored);

}  // namespace redraft
