// A vector for each token of the vocabulary.
#pragma once

#include <algorithm>
#include <vector>

#include "neural/runtime/processor.hh"
#include "neural/runtime/weights.hh"

namespace redraft::neural {

using Token = int32_t;
using Tokens = std::vector<Token>;

// It is large and read a few rows at a time, so it is memory-mapped, and mostly in 16 bits.
class Table {
 public:
  Table(const Weights& weights, int width)
      : width_(width),
        halves_(weights.Find<uint16_t>("float16")),
        floats_(weights.Find<float>("float32")) {}

  int size() const { return static_cast<int>((halves_.size() + floats_.size()) / width_); }

  void Check(Token token) const {
    if (token < 0 || token >= size()) throw std::out_of_range("the model has no such token");
  }

  void Read(Token token, float* out) const {
    Check(token);
    const size_t start = static_cast<size_t>(token) * width_;
    if (floats_.empty()) return kernels().widen(&halves_[start], width_, out);
    std::copy_n(&floats_[start], width_, out);
  }

 private:
  int width_;
  std::span<const uint16_t> halves_;
  std::span<const float> floats_;
};

}  // namespace redraft::neural
