// From a sentence's grammar to its best translations.
#pragma once

#include <vector>

#include "decoder/search.hh"

namespace redraft {

struct RuleUse {
  int side, index, site;  // In the grammar.
  std::vector<int> target_positions;
};

struct Derivation {
  std::vector<Word> words;
  Links links;
  std::vector<RuleUse> rules;  // Glue left out.
  std::vector<float> features;
  float score;
};

struct Decoding {
  std::vector<Derivation> derivations;  // Best first, with distinct words.
  size_t scored;                        // Hypotheses, for tests that bound the work done.
};

Decoding Decode(const Grammar& grammar, std::span<const float> weights, const StaticModel& model,
                Caches caches, const SearchOptions& options, int k);

}  // namespace redraft
