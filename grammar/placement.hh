// The patterns of a sentence that occur in some corpus, and the sites that they give.
#pragma once

#include <span>
#include <vector>

#include "grammar/grammar.hh"
#include "grammar/matcher.hh"

namespace redraft {

struct Placement {
  int begin;
  Footprint footprint;
};

struct PlacedPattern {
  Pattern pattern;
  std::vector<Placement> placements;
};

// In order of first appearance.
std::vector<PlacedPattern> FindPatterns(Words sentence, std::span<Matcher* const> matchers,
                                        int max_gaps);

// Each Shape that the limits on rules allow.
std::vector<int> ShapesOf(const Pattern& pattern);

// Adds a site for each placement and each width of the nonterminals at its edges.
// Returns whether there was room for any.
bool AddSites(const PlacedPattern& placed, int shape, uint32_t side, Grammar& grammar);

}  // namespace redraft
