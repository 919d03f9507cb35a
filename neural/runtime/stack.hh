// The layers of a transformer's encoder or decoder (Vaswani et al. 2017).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "neural/runtime/linear.hh"
#include "neural/runtime/table.hh"

namespace redraft::neural {

class Norm {
 public:
  Norm(const Weights& weights, int width);
  Matrix operator()(const Matrix& rows) const;

 private:
  const float *gain_, *bias_;
  float epsilon_;
};

// A token in a pass. Each says what it attends to, so the tokens of a pass may belong to any
// sentences, and keys and values stay where they were first written.
struct Place {
  Token token;
  int position;
  float* memory;                         // Gets its own keys and values.
  std::span<const float* const> seen;    // The memories that it attends to, by position.
  std::span<const float* const> source;  // In a decoder, those of the source's tokens.
};

class Stack {
 public:
  // `side` is "encoder" or "decoder".
  Stack(const Weights& model, const std::string& side);

  int width() const { return width_; }
  // The floats of a token's memory. An encoder needs only those of the layer at work.
  int memory_size() const {
    return layer_memory() * (is_decoder_ ? static_cast<int>(layers_.size()) : 1);
  }
  // Throws unless the model can read such a token.
  void Check(Token token, size_t position) const;

  // The final state of each token.
  Matrix Run(std::span<const Place> places) const;
  // The memories of rows that hold the keys and the values of several layers in turn.
  Matrix Remember(const Matrix& projected) const;

 private:
  struct Sublayer {
    Sublayer(const Weights& weights, int width, int between);
    Norm norm;
    Linear in, out;
  };
  struct Layer {
    Sublayer self;
    std::optional<Sublayer> cross;
    Sublayer forward;
  };

  int layer_memory() const { return attended_ * (1 + heads_.is_exact); }
  Matrix Embed(std::span<const Place> places) const;
  template <class Inner>
  void Apply(const Sublayer& sublayer, Matrix& states, Inner inner) const;
  Matrix Attend(const Matrix& queries, std::span<const Place> places, size_t offset,
                bool to_source) const;

  int width_, positions_;
  bool is_decoder_, normalises_first_, is_gated_;
  Heads heads_;
  int attended_;  // The width of all heads together.
  Activation activation_;
  Table embeddings_;
  float embedding_scale_;
  const float* position_vectors_;  // A model tells positions either by these,
  const float* position_bias_;     // or by this: for each head and each offset from the query.
  std::optional<Norm> first_norm_, last_norm_;
  std::vector<Layer> layers_;
};

}  // namespace redraft::neural
