// Retrieves the bitext's pairs that are most like a sentence, by the rare n-grams they share.
#pragma once

#include <span>
#include <vector>

#include "grammar/bitext.hh"

namespace redraft {

// Indices into `pair_starts`, best first.
std::vector<uint32_t> SimilarPairs(Words sentence, const Bitext& bitext,
                                   std::span<const uint32_t> pair_starts, size_t limit);

}  // namespace redraft
