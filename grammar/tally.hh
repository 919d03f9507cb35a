// Counts the rules that a sample of occurrences yields for one source side.
#pragma once

#include <array>
#include <vector>

#include "grammar/phrase_pair.hh"
#include "native/flat_map.hh"

namespace redraft {

struct Counts {
  std::array<int, kOrigins> by_origin{};

  void Add(uint8_t origins) {
    for (int origin = 0; origin < kOrigins; ++origin) by_origin[origin] += origins >> origin & 1;
  }
  int operator[](int origin) const { return by_origin[origin]; }
  int total() const { return by_origin[kBitext] + by_origin[kDraft] + by_origin[kPostEdits]; }
};

struct RuleCount {
  RuleInstance instance;  // The first seen, which lends the rule its links.
  Counts counts;
  int supporters = 0;
  std::array<uint32_t, 3> segments;  // Of the newest post-edits that yield it.
};

struct Tally {
  Counts occurrences;  // |S| and |L|
  Counts extractions;  // c(f)
  std::vector<RuleCount> rules;

  void Reset(size_t expected) {
    occurrences = extractions = {};
    rules.clear();
    index_.Reset(expected);
  }

  void Add(const RuleInstance& instance, uint64_t target_key, const Occurrence& occurrence) {
    auto [at, is_new] = index_.Insert(target_key);
    if (is_new) at = rules.size(), rules.push_back({instance, {}, 0, {}});
    RuleCount& rule = rules[at];
    rule.counts.Add(occurrence.origins);
    extractions.Add(occurrence.origins);
    const bool is_postedit = occurrence.origins >> kPostEdits & 1;
    if (is_postedit && rule.supporters < std::ssize(rule.segments) &&
        (rule.supporters == 0 || rule.segments[rule.supporters - 1] != occurrence.segment))
      rule.segments[rule.supporters++] = occurrence.segment;
  }

 private:
  FlatMap<uint32_t> index_;
};

}  // namespace redraft
