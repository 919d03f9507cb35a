// One sentence's rules, and the places in the sentence where each applies.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include "grammar/features.hh"
#include "native/word.hh"

namespace redraft {

inline constexpr int kMaxSentence = 4000;

// Extracted rules have at most kMaxNonterminals; those for near matches may have more.
inline constexpr int kMaxArity = 4;

struct Span {
  int16_t begin = 0, end = 0;

  Span() = default;
  Span(int begin, int end) : begin(begin), end(end) {}
  int size() const { return end - begin; }
  bool Contains(Span other) const { return begin <= other.begin && other.end <= end; }
  bool Overlaps(Span other) const { return begin < other.end && other.begin < end; }
};

struct Rule {
  Words target;                 // -1 - k stands for the kth gap of the source side.
  std::span<const Link> links;  // From the nth source word to an index into `target`.
  std::span<const Feature> features;
  std::span<const int64_t> postedits;  // The newest that yield it, by sequence number.
  bool is_new = false;                 // Post-edits yield it and the sample of the bitext does not.
};

// The rules that share a source side.
using SourceSide = std::span<const Rule>;

// A place where a source side fits the sentence.
struct Site {
  uint32_t side = 0;
  Span span;
  uint8_t arity = 0;
  std::array<Span, kMaxArity> gaps;
  // Sure to apply: zones do not bar it, and glue may fill a gap that no rule spans.
  bool assured = false;

  std::span<const Span> Gaps() const { return {gaps.data(), arity}; }

  // Calls visit(position) for each of the source side's words.
  template <class Visit>
  void ForEachTerminal(Visit visit) const {
    int i = span.begin;
    for (Span gap : Gaps()) {
      while (i < gap.begin) visit(i++);
      i = gap.end;
    }
    while (i < span.end) visit(i++);
  }

  std::vector<int> Terminals() const {
    std::vector<int> positions;
    ForEachTerminal([&](int i) { positions.push_back(i); });
    return positions;
  }
};

class Grammar {
 public:
  explicit Grammar(int length) : length(length) {
    Require(0 <= length && length <= kMaxSentence, "the sentence is too long");
  }

  Grammar(Grammar&&) = default;

  // Copies items into storage that lives as long as the grammar.
  template <class T>
  std::span<const T> Keep(const std::vector<T>& items) {
    if (items.empty()) return {};
    T* copy = static_cast<T*>(arena_->allocate(items.size() * sizeof(T), alignof(T)));
    std::ranges::uninitialized_copy(items, std::span(copy, items.size()));
    return {copy, items.size()};
  }

  void UseFeature(int id) {
    Require(0 <= id && id < INT16_MAX, "a feature id is out of range");
    feature_count = std::max(feature_count, id + 1);
  }

  int length;
  int feature_count = kNativeFeatures;  // One more than the highest feature id.
  std::vector<SourceSide> sides;
  std::vector<Site> sites;

 private:
  std::unique_ptr<std::pmr::monotonic_buffer_resource> arena_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
};

}  // namespace redraft
