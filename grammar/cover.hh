// Picks sentences by feature decay (Biçici and Yuret 2011): an n-gram of the input counts half as
// much each time that it is covered, so a few of them come to speak of all its words.
#pragma once

#include <vector>

#include "native/word.hh"

namespace redraft {

// Up to `limit` indices into `candidates`, beginning with the `first`, which are taken in any case.
// Of two that cover as much, the earlier candidate wins.
std::vector<size_t> Cover(Words sentence, const std::vector<std::vector<Word>>& candidates,
                          const std::vector<size_t>& first, size_t limit);

}  // namespace redraft
