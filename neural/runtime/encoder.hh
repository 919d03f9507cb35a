// Reads whole texts: the source for a translation model, or any text for BERT.
#pragma once

#include "neural/runtime/crew.hh"
#include "neural/runtime/stack.hh"

namespace redraft::neural {

// Thread-safe. Calls at the same time may share a pass: see `Crew`.
class Encoder {
 public:
  explicit Encoder(const Weights& model);

  // A row for each token. In a translation model that is the memory that the decoder attends to,
  // in a masked model the log-probability of every token there, and otherwise its state.
  Matrix Encode(const Tokens& tokens) const;
  // Only the rows at the `wanted` positions.
  Matrix Encode(const Tokens& tokens, const std::vector<int>& wanted) const;

 private:
  class Encoding;
  struct MaskedHead {
    Linear dense;
    Norm norm;
    Linear logits;
  };

  Matrix Finish(Matrix states) const;

  Stack stack_;
  std::optional<Linear> memory_;
  std::optional<MaskedHead> head_;
};

}  // namespace redraft::neural
