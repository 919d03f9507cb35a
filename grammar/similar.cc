#include "grammar/similar.hh"

#include <algorithm>
#include <cmath>

#include "native/flat_map.hh"

namespace redraft {
namespace {

constexpr size_t kOrder = 3;
constexpr size_t kCommon = 300;  // An n-gram that occurs more says little, and is slow to follow.
constexpr double kShort = 10;    // Added to each length, so that the shortest do not always win.

struct Candidate {
  uint32_t pair;
  double score = 0;
};

// The pair that each position is in. The searches go in step, so they wait for memory together.
std::vector<uint32_t> PairsAt(std::span<const uint32_t> positions,
                              std::span<const uint32_t> pair_starts) {
  for (uint32_t position : positions)
    Require(!pair_starts.empty() && pair_starts.front() <= position,
            "the bitext's arrays do not fit together");
  std::vector<uint32_t> pairs(positions.size());
  for (size_t size = pair_starts.size(); size > 1; size -= size / 2) {
    const auto half = static_cast<uint32_t>(size / 2);
    for (size_t n = 0; n < pairs.size(); ++n)
      pairs[n] += half * (pair_starts[pairs[n] + half] <= positions[n]);
  }
  return pairs;
}

}  // namespace

std::vector<uint32_t> SimilarPairs(Words sentence, const Bitext& bitext,
                                   std::span<const uint32_t> pair_starts, size_t limit) {
  std::vector<Candidate> candidates;
  FlatMap<uint32_t> index(4096);
  FlatMap<bool> seen;
  for (size_t n = 1; n <= kOrder; ++n) {
    for (size_t i = 0; i + n <= sentence.size(); ++i) {
      const Words ngram = sentence.subspan(i, n);
      uint64_t key = kEmptyHash;
      for (Word word : ngram) key = Hash(key, word);
      if (!seen.Insert(key).second) continue;
      const auto positions = bitext.Positions(ngram);
      if (positions.size() > kCommon) continue;
      const double weight = std::log(10.0 * kCommon / positions.size()) / n;
      for (uint32_t pair : PairsAt(positions, pair_starts)) {
        auto [at, is_new] = index.Insert(Hash(kEmptyHash, pair));
        if (is_new) at = candidates.size(), candidates.push_back({pair});
        candidates[at].score += weight;
      }
    }
  }

  for (auto& [pair, score] : candidates) {
    const size_t end = pair + 1 < pair_starts.size() ? pair_starts[pair + 1] : bitext.size();
    score /= std::sqrt(kShort + (end - pair_starts[pair]));
  }
  std::vector<uint32_t> best(std::min(limit, candidates.size()));
  std::ranges::partial_sort(candidates, candidates.begin() + best.size(), {},
                            [](const Candidate& c) { return std::pair(-c.score, c.pair); });
  for (size_t i = 0; i < best.size(); ++i) best[i] = candidates[i].pair;
  return best;
}

}  // namespace redraft
