// The one layout of aligned text, shared by the bitext and the lookup table.
//
// A pair is stored as its source, a boundary, its target and a boundary. Links are offsets from
// token to token, so extraction needs no sentence table and touches a few adjacent cache lines.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "native/word.hh"

namespace redraft {

struct AlignedToken {
  Word word = kBoundary;
  // Offsets to the first and last token linked to this one. The defaults vanish in min and max.
  int16_t first = INT16_MAX;
  int16_t last = INT16_MIN;

  bool linked() const { return first <= last; }
};

// Keeps real offsets well clear of the defaults.
inline constexpr size_t kMaxPairTokens = 16000;

inline void AppendPair(Words source, Words target, const Links& links,
                       std::vector<AlignedToken>& tokens) {
  Require(source.size() + target.size() <= kMaxPairTokens, "the sentence pair is too long");
  RequireLinks(links, source.size(), target.size());
  const size_t start = tokens.size();
  for (Words side : {source, target}) {
    RequireWords(side);
    for (Word word : side) tokens.push_back({word});
    tokens.emplace_back();
  }
  auto point = [&](int from, int to) {
    AlignedToken& token = tokens[start + from];
    token.first = std::min<int>(token.first, to - from);
    token.last = std::max<int>(token.last, to - from);
  };
  for (auto [i, j] : links) {
    point(i, source.size() + 1 + j);
    point(source.size() + 1 + j, i);
  }
}

}  // namespace redraft
