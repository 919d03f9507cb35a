#include "grammar/cover.hh"

#include <algorithm>
#include <cmath>

#include "native/flat_map.hh"

namespace redraft {
namespace {

constexpr size_t kOrder = 3;
constexpr double kUnit = 1ull << 40;  // Worths are integers, so that equal sums are exactly equal.

struct Ngram {
  size_t order = 0;
  std::vector<size_t> holders;  // The candidates that have it.
  int64_t worth = 0;
};

// Until `visit`, given an n-gram's hash and order, says that no longer one from there is of use.
template <class Visit>
void ForEachNgram(Words words, Visit visit) {
  for (size_t start = 0; start < words.size(); ++start) {
    uint64_t key = kEmptyHash;
    for (size_t order = 1; order <= std::min(kOrder, words.size() - start); ++order) {
      if (!visit(key = Hash(key, words[start + order - 1]), order)) break;
    }
  }
}

std::vector<Ngram> SharedNgrams(Words sentence, const std::vector<std::vector<Word>>& candidates) {
  std::vector<Ngram> ngrams;
  FlatMap<size_t> index(kOrder * sentence.size());
  ForEachNgram(sentence, [&](uint64_t key, size_t order) {
    if (auto [at, is_new] = index.Insert(key); is_new) {
      at = ngrams.size();
      ngrams.emplace_back().order = order;
    }
    return true;
  });
  for (size_t c = 0; c < candidates.size(); ++c) {
    ForEachNgram(candidates[c], [&](uint64_t key, size_t) {
      const size_t* at = index.Find(key);
      if (!at) return false;
      std::vector<size_t>& holders = ngrams[*at].holders;
      if (holders.empty() || holders.back() != c) holders.push_back(c);
      return true;
    });
  }
  std::erase_if(ngrams, [](const Ngram& ngram) { return ngram.holders.empty(); });
  return ngrams;
}

}  // namespace

std::vector<size_t> Cover(Words sentence, const std::vector<std::vector<Word>>& candidates,
                          const std::vector<size_t>& first, size_t limit) {
  std::vector<Ngram> ngrams = SharedNgrams(sentence, candidates);
  std::vector<int64_t> gains(candidates.size());
  for (auto& [order, holders, worth] : ngrams) {
    worth = std::llround(kUnit * std::log(1 + 1.0 * candidates.size() / holders.size()) / order);
    for (size_t c : holders) gains[c] += worth;
  }
  std::vector<size_t> chosen;
  while (chosen.size() < std::min(limit, candidates.size())) {
    const size_t best = std::ranges::max_element(gains) - gains.begin();
    const size_t next = chosen.size() < first.size() ? first[chosen.size()] : best;
    gains.at(next) = -1;
    chosen.push_back(next);
    for (auto& [order, holders, worth] : ngrams) {
      if (!std::ranges::binary_search(holders, next)) continue;
      for (size_t c : holders) gains[c] -= worth - worth / 2;
      worth /= 2;
    }
  }
  return chosen;
}

}  // namespace redraft
