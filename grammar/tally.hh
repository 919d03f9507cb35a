// Counts the rules that samples of occurrences yield for one source side.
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
  uint64_t target_key;
  Counts counts;
  int supporters = 0;
  std::array<uint32_t, 3> segments;  // Of the newest post-edits that yield it.
};

// A tally of S alone. No post-edit changes it, so it can be kept for later sentences.
struct BitextTally {
  struct Entry {
    uint64_t target_key;
    int count;
  };

  int occurrences = 0, extractions = 0;
  std::vector<Entry> entries;           // Most frequent first.
  std::vector<RuleInstance> instances;  // For as many entries as pruning keeps.

  size_t bytes() const {
    return entries.size() * sizeof(Entry) + instances.size() * sizeof(RuleInstance);
  }
};

class Tally {
 public:
  void Reset(size_t expected);
  void Add(const RuleInstance& instance, uint64_t target_key, const Occurrence& occurrence);

  // Keeps the instances of at most `rule_limit` frequent rules; zero means all rules.
  BitextTally Freeze(size_t rule_limit);

  // A rule that pruning dropped from the bitext's tally still gets its count if it is here.
  void Merge(const BitextTally& bitext);

  Counts occurrences;  // |S| and |L|
  Counts extractions;  // c(f)
  std::vector<RuleCount> rules;

 private:
  FlatMap<uint32_t> index_;
};

// One for each Shape.
using Tallies = std::array<Tally, kShapes>;
using BitextTallies = std::array<BitextTally, kShapes>;

// Starts the tallies of some shapes afresh, from a sample.
void Count(std::span<const Occurrence> sample, std::span<const int> shapes, Word last_class,
           Tallies& tallies);

}  // namespace redraft
