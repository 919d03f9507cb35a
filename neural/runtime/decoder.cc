#include "neural/runtime/decoder.hh"

#include <cmath>

namespace redraft::neural {
namespace {

constexpr size_t kLikeliest = 24;
constexpr int kSlice = 32 * kPanel;  // Of the vocabulary. A batch's logits for it stay in cache.

// Takes in a row of logits slice by slice, and keeps the best and the sum that softmax divides by.
class Ranking {
 public:
  void Add(const float* logits, int count, Token first) {
    const float before = most();
    best_.Add(logits, count, first);
    sum_ = sum_ * std::exp(before - most()) + kernels().sum_exp(logits, count, most());
  }

  Tokens tokens() const { return TokensOf(best_.ranked()); }
  // The logarithm of the probability that the best have together.
  float log_mass() const { return LogSumExp(best_.ranked()) - most() - std::log(sum_); }

 private:
  float most() const { return best_.ranked().empty() ? -INFINITY : best_.ranked().front().score; }

  Best best_{kLikeliest};
  float sum_ = 0;  // Of the exponentials of all logits, less the largest.
};

}  // namespace

Decoder::Decoder(const Weights& model)
    : stack_(model, "decoder"),
      head_(model / "head", stack_.width()),
      output_(model / "output", stack_.width()),
      bias_((model / "head").Get<float>("bias", RoundUp(head_.outputs(), kPanel))) {
  model.Require(output_.size() == head_.outputs(), "output");
}

std::vector<Expectation> Decoder::Expect(const Matrix& states) const {
  std::vector<Ranking> rankings(states.rows());
  for (int first = 0; first < head_.outputs(); first += kSlice) {
    const Matrix logits = head_.Outputs(states, first, std::min(kSlice, head_.outputs() - first));
    for (int r = 0; r < states.rows(); ++r) rankings[r].Add(logits[r], logits.columns(), first);
  }
  std::vector<Expectation> expectations;
  for (int r = 0; r < states.rows(); ++r) {
    std::vector<Scored> likeliest = Logits(states[r], rankings[r].tokens());
    if (likeliest.empty()) throw std::runtime_error("the model's scores are not numbers");
    const float offset = rankings[r].log_mass() - LogSumExp(likeliest);
    for (Scored& each : likeliest) each.score += offset;
    expectations.push_back({std::move(likeliest), offset});
  }
  return expectations;
}

std::vector<Scored> Decoder::Logits(const float* state, const Tokens& tokens) const {
  std::vector<float> weights(stack_.width());
  std::vector<Scored> logits;
  for (Token token : tokens) {
    output_.Read(token, weights.data());
    logits.push_back({token, kernels().dot(state, weights.data(), stack_.width()) + bias_[token]});
  }
  return logits;
}

}  // namespace redraft::neural
