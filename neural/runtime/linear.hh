// Matrix products, as torch's `Linear` but with 8-bit weights.
#pragma once

#include <span>
#include <vector>

#include "neural/runtime/matrix.hh"
#include "neural/runtime/weights.hh"

namespace redraft::neural {

// A matrix in the layout of `Panels`. Each output's weights are rounded with a scale of their own.
struct Packed {
  Packed(int outputs, int inputs);
  void Set(int output, const float* values);

  int outputs, inputs;
  std::vector<int8_t> weights;
  std::vector<float> scales;
  std::vector<int32_t> sums;
};

// A view of its weights.
class Linear {
 public:
  Linear() = default;
  explicit Linear(const Packed& packed);
  // Checks that it takes so many `inputs`. Unrounded weights serve to test a model to the digit.
  Linear(const Weights& weights, int inputs);

  int outputs() const { return outputs_; }
  Matrix operator()(const Matrix& rows) const { return Outputs(rows, 0, outputs_); }
  // Only some of the outputs. The first of them begins a panel.
  Matrix Outputs(const Matrix& rows, int first, int count) const;

 private:
  int outputs_ = 0, inputs_ = 0;
  Panels panels_ = {};
  const float* unrounded_ = nullptr;
};

}  // namespace redraft::neural
