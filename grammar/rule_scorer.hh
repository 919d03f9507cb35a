// Turns counted instances into rules with features.
#pragma once

#include <unordered_map>
#include <vector>

#include "alignment/lexicon.hh"
#include "grammar/grammar.hh"
#include "grammar/lookup_table.hh"
#include "grammar/tally.hh"

namespace redraft {

class RuleScorer {
 public:
  RuleScorer(const Lexicon& lexicon, const LookupTable& table, Grammar& grammar);

  Rule Score(const Pattern& pattern, const RuleCount& rule, const Tally& tally);

 private:
  // -log10 p(target | source) and -log10 p(source | target).
  struct LexicalCost {
    float forward, backward;
  };

  void ReadTargetAndLinks(const RuleInstance& instance);
  void AddCounts(int first_id, int count, int extractions, int occurrences, bool supported);
  void AddMaxLex(const Pattern& pattern);
  void AddUnlinked(const RuleInstance& instance);
  void Add(int id, float value);
  LexicalCost Cost(Word source, Word target);

  const Lexicon& lexicon_;
  const LookupTable& table_;
  Grammar& grammar_;
  FlatMap<LexicalCost> costs_{8192};

  // The rule under construction.
  std::vector<Word> target_;
  Links links_;
  std::vector<Feature> features_;
  std::vector<int64_t> postedits_;
};

}  // namespace redraft
