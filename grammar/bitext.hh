// The static bitext, searched through a suffix array over its source side (Lopez 2008).
// Samples are evenly spaced. The arrays are made by bitext.py and only viewed here.
#pragma once

#include <atomic>
#include <span>

#include "grammar/corpus.hh"
#include "grammar/tally.hh"
#include "native/cache.hh"

namespace redraft {

class Bitext : public Corpus {
 public:
  Bitext(std::span<const AlignedToken> tokens, std::span<const uint32_t> suffixes);

  size_t size() const { return tokens_.size(); }

  // The positions at which a phrase begins.
  std::span<const uint32_t> Positions(Words phrase) const;

  std::optional<Matches> Find(Words phrase, size_t limit) const override;
  std::vector<Occurrence> Sample(std::span<const Occurrence> occurrences,
                                 size_t limit) const override;

  // What earlier sentences found out about frequent patterns.
  mutable Cache<Matches> matches{48 << 20};
  mutable Cache<BitextTallies> tallies{48 << 20};

 private:
  // The index of the first suffix that begins with this word or a later one.
  size_t First(size_t word) const;

  std::span<const AlignedToken> tokens_;
  std::span<const uint32_t> suffixes_;
  // By word, one more than the index of its first suffix, or zero until that has been looked up.
  mutable std::vector<std::atomic<uint32_t>> firsts_;
};

}  // namespace redraft
