// All language models of one search, weighted and memoised as one.
//
// A cache model does not score words alone. Its feature is what mixing it into the static model
// gains, log10(1 + share * p_cache / p_static): zero for words that it has not seen, and largest
// for those that the static model finds most surprising, such as a client's terms.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "decoder/lm/cache_model.hh"
#include "decoder/lm/static_model.hh"

namespace redraft {

using Caches = std::array<const CacheModel*, kCaches>;  // Any may be null.

class NgramScorer {
 public:
  NgramScorer(const StaticModel& model, Caches caches, std::span<const float> weights)
      : model_(model), caches_(caches), weights_(weights), memo_(1 << kMemoBits) {}

  // The weighted score of a word. Advances the history, dropping words that no model can use.
  float Score(History& history, Word word) {
    const uint64_t key = history.HashWith(word) | 1;
    Memo& memo = memo_[key >> (64 - kMemoBits)];
    if (memo.key != key) {
      memo = {key, 0, 0};
      memo.context =
          Features(history, word, [&](int id, float value) { memo.score += weights_[id] * value; });
    }
    history = history.Then(word, memo.context);
    return memo.score;
  }

  // Calls add(id, value) for each feature of a word. Returns how much history the next one needs.
  template <class Add>
  int Features(History history, Word word, Add add) const {
    const auto [log10_probability, of_class, is_oov, static_context] = model_.Score(history, word);
    add(kLanguageModel, log10_probability);
    add(kClassModel, of_class);
    if (is_oov) add(kLanguageModelOov, 1);
    if (word != kBoundary) add(kWordPenalty, -1 / kLn10);

    int context = static_context;
    for (int c = 0; c < kCaches; ++c) {
      if (!caches_[c]) continue;
      const auto [probability, order] = caches_[c]->Score(history, word);
      if (order == 0) continue;
      const int first = kFirstCacheFeature + c * kCacheFeatures;
      add(first, std::log(1 + kShare * probability * std::exp(-kLn10 * log10_probability)) / kLn10);
      for (int n = 1; n <= order; ++n) add(first + n, 1);
      context = std::max(context, order);
    }
    return context;
  }

 private:
  static constexpr int kMemoBits = 15;
  static constexpr float kLn10 = std::numbers::ln10_v<float>;
  static constexpr float kShare = 0.25;

  struct Memo {
    uint64_t key = 0;
    float score;
    int context;
  };

  const StaticModel& model_;
  Caches caches_;
  std::span<const float> weights_;
  std::vector<Memo> memo_;
};

}  // namespace redraft
