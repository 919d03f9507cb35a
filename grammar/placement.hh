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
std::vector<PlacedPattern> FindPatterns(Words sentence, std::span<Matcher> matchers);

// Whether the limits on rules, and the room around some placement, allow this Shape.
bool Allows(const PlacedPattern& placed, int shape, int sentence_length);

// Adds a site for each placement and each width of the nonterminals at its edges.
void AddSites(const PlacedPattern& placed, int shape, uint32_t side, Grammar& grammar);

}  // namespace redraft
