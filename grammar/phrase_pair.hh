// From one occurrence of a pattern to the rule that its links allow (Chiang 2007; Lopez 2008).
//
// Phrases are tight: they begin and end with linked words on both sides.
#pragma once

#include <array>
#include <optional>

#include "grammar/pattern.hh"

namespace redraft {

// Inclusive offsets from the first token of an occurrence.
struct Range {
  int first, last;
  int size() const { return last - first + 1; }
  bool operator==(const Range&) const = default;
};

struct PhrasePair {
  Range source, target;
};

// Whether a rule has a nonterminal before and after its pattern.
enum Shape { kBare = 0, kLeading = 1, kTrailing = 2, kShapes = 4 };

// A phrase pair with smaller ones cut out.
struct RuleInstance {
  const AlignedToken* tokens;
  Footprint footprint;
  Range target;
  int arity = 0;
  std::array<Range, kMaxNonterminals> target_gaps;  // In source order.

  // Calls word(offset) or gap(index) for each symbol of the target side.
  template <class OnWord, class OnGap>
  void ForEachTargetSymbol(OnWord word, OnGap gap) const {
    for (int j = target.first; j <= target.last; ++j) {
      int k = 0;
      while (k < arity && target_gaps[k].first != j) ++k;
      if (k == arity) {
        word(j);
      } else {
        gap(k);
        j = target_gaps[k].last;
      }
    }
  }
};

// The part of extraction that all shapes of one occurrence share.
class Core {
 public:
  // Class tokens, the words up to `last_class`, must be linked: a rule may not drop or invent one.
  Core(const Occurrence& occurrence, Word last_class);

  bool viable() const { return viable_; }

  // Nonterminals at the edges take the smallest spans that work. The shape must leave the rule
  // at most kMaxNonterminals.
  std::optional<RuleInstance> Extract(int shape) const;

  // Equal for instances with the same target side; nullopt if it would invent a class token.
  std::optional<uint64_t> TargetKey(const RuleInstance& instance) const;

 private:
  RuleInstance inner_;
  Word last_class_;
  bool viable_ = false;
};

}  // namespace redraft
