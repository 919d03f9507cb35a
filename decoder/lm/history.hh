// The words before the next one, as an n-gram model sees them.
#pragma once

#include <algorithm>
#include <array>

#include "grammar/features.hh"
#include "native/word.hh"

namespace redraft {

// Up to kOrder - 1 words, newest first. Unused places hold kNone, so that equal histories are
// equal arrays.
struct History {
  static constexpr Word kNone = -1;
  static constexpr int kCapacity = kOrder - 1;
  std::array<Word, kCapacity> words{kNone, kNone, kNone};

  int size() const { return (words[0] != kNone) + (words[1] != kNone) + (words[2] != kNone); }

  // With a word appended, keeping only the newest `keep`.
  History Then(Word word, int keep = kCapacity) const {
    return {{keep > 0 ? word : kNone, keep > 1 ? words[0] : kNone, keep > 2 ? words[1] : kNone}};
  }

  uint64_t HashWith(uint64_t seed) const {
    const uint64_t two = static_cast<uint64_t>(words[0]) << 32 | static_cast<uint32_t>(words[1]);
    return Hash(Hash(Hash(kEmptyHash, seed), two), words[2]);
  }
};

}  // namespace redraft
