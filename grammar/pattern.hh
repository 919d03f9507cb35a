// Source patterns with gaps, such as `the X of`, and their occurrences in aligned text.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "grammar/aligned_token.hh"
#include "native/word.hh"

namespace redraft {

// Chiang's (2007) limits, with cdec's values.
inline constexpr int kMaxSymbols = 5;
inline constexpr int kMaxNonterminals = 2;
inline constexpr int kMaxSpan = 15;

inline constexpr Word kGap = -1;

// Begins and ends with a word. Nonterminals at the edges are added during extraction.
class Pattern {
 public:
  Pattern() = default;
  explicit Pattern(Words symbols) {
    for (Word symbol : symbols) Push(symbol);
  }

  Words symbols() const { return {symbols_.data(), size_}; }
  int size() const { return size_; }
  int gaps() const { return gaps_; }
  uint64_t hash() const { return hash_; }

  Pattern With(Word symbol) const {
    Pattern longer = *this;
    longer.Push(symbol);
    return longer;
  }

  bool GapAfterFirst() const { return symbols_[1] == kGap; }
  bool GapBeforeLast() const { return symbols_[size_ - 2] == kGap; }
  Pattern WithoutFirst() const { return Pattern(symbols().subspan(1 + GapAfterFirst())); }
  Pattern WithoutLast() const { return Pattern(symbols().first(size_ - 1 - GapBeforeLast())); }

 private:
  void Push(Word symbol) {
    symbols_[size_++] = symbol;
    gaps_ += symbol == kGap;
    hash_ = Hash(hash_, symbol);
  }

  std::array<Word, kMaxSymbols> symbols_{};
  uint8_t size_ = 0, gaps_ = 0;
  uint64_t hash_ = kEmptyHash;
};

// Which tokens of a span are a pattern's words: bit 0 is the first. Runs of zeros are its gaps.
struct Footprint {
  uint16_t bits;

  int length() const { return std::bit_width(bits); }
  bool IsWord(int offset) const { return bits >> offset & 1; }
  Footprint With(int offset) const { return {static_cast<uint16_t>(bits | 1 << offset)}; }

  // Calls visit(first, last) with the offsets of each gap.
  template <class Visit>
  void ForEachGap(Visit visit) const {
    for (int at = std::countr_one(bits); at < length();) {
      const int end = at + std::countr_zero<uint16_t>(bits >> at);
      visit(at, end - 1);
      at = end + std::countr_one<uint16_t>(bits >> end);
    }
  }
};

struct Occurrence {
  const AlignedToken* begin;
  uint32_t segment;  // Its post-edit's slot in the lookup table.
  Footprint footprint;
  uint8_t origins;  // A bit for each Origin that it counts towards.
};

// Where evidence comes from. The scopes are parts of kPostEdits.
enum Origin { kBitext, kDraft, kPostEdits, kDocument, kTranslator, kDomain, kOrigins };
inline constexpr int kScopes = kOrigins - kDocument;

}  // namespace redraft
