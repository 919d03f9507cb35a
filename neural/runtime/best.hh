// Scores of tokens, and the best few of a great many.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "neural/runtime/table.hh"

namespace redraft::neural {

struct Scored {
  Token token;
  float score;
};

inline Tokens TokensOf(std::span<const Scored> scored) {
  Tokens tokens;
  for (Scored each : scored) tokens.push_back(each.token);
  return tokens;
}

inline float LogSumExp(std::span<const Scored> scored) {
  float most = -INFINITY, sum = 0;
  for (Scored each : scored) most = std::max(most, each.score);
  for (Scored each : scored) sum += std::exp(each.score - most);
  return most + std::log(sum);
}

// Turns the scores into log-probabilities.
inline void Normalise(std::span<Scored> scored) {
  const float total = LogSumExp(scored);
  for (Scored& each : scored) each.score -= total;
}

// Of equal scores, the earlier wins.
class Best {
 public:
  explicit Best(size_t size) : size_(size) {}

  // The scores are those of the tokens from `first` on.
  void Add(const float* scores, int count, Token first) {
    for (int n = 0; (n += kernels().find_above(scores + n, count - n, threshold())) < count; ++n) {
      const auto is_worse = [&](Scored it) { return it.score < scores[n]; };
      ranked_.insert(std::ranges::find_if(ranked_, is_worse), {first + n, scores[n]});
      if (ranked_.size() > size_) ranked_.pop_back();
    }
  }

  const std::vector<Scored>& ranked() const { return ranked_; }

 private:
  float threshold() const { return ranked_.size() < size_ ? -INFINITY : ranked_.back().score; }

  size_t size_;
  std::vector<Scored> ranked_;
};

}  // namespace redraft::neural
