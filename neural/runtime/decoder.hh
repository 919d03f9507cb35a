// A translation model's decoder, and the head that turns its states into likely tokens.
#pragma once

#include "neural/runtime/best.hh"
#include "neural/runtime/stack.hh"

namespace redraft::neural {

// What one model expects in one state.
struct Expectation {
  std::vector<Scored> likeliest;  // With their log-probabilities.
  float offset;                   // Any token's log-probability, less its logit.
};

// Thread-safe.
class Decoder {
 public:
  explicit Decoder(const Weights& model);

  const Stack& stack() const { return stack_; }

  // The 8-bit head finds the likeliest tokens and their probability together. Then they are scored
  // again with unrounded weights, since most of what 8 bits cost in quality, they cost in the head.
  std::vector<Expectation> Expect(const Matrix& states) const;
  // From unrounded weights.
  std::vector<Scored> Logits(const float* state, const Tokens& tokens) const;

 private:
  Stack stack_;
  Linear head_;
  Table output_;
  const float* bias_;
};

}  // namespace redraft::neural
