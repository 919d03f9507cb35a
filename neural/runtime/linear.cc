#include "neural/runtime/linear.hh"

#include <algorithm>
#include <cstring>

#include "neural/runtime/processor.hh"

namespace redraft::neural {
namespace {

int Groups(int inputs) { return RoundUp(inputs, kGroup) / kGroup; }

}  // namespace

Packed::Packed(int outputs, int inputs)
    : outputs(outputs),
      inputs(inputs),
      weights(static_cast<size_t>(RoundUp(outputs, kPanel)) * RoundUp(inputs, kGroup)),
      scales(RoundUp(outputs, kPanel)),
      sums(scales.size()) {}

void Packed::Set(int output, const float* values) {
  const auto [least, most] = kernels().range(values, inputs);
  scales[output] = std::max({-least, most, 1e-20f}) / 127;
  const float factor = 1 / scales[output];
  const int groups = Groups(inputs), size = inputs;
  std::vector<int8_t> rounded(groups * kGroup);
  int8_t* __restrict bytes = rounded.data();
  int32_t sum = 0;
  for (int i = 0; i < size; ++i) {
    const int32_t nearest = static_cast<int32_t>(values[i] * factor + 128.5f) - 128;
    bytes[i] = static_cast<int8_t>(nearest);
    sum += nearest;
  }
  sums[output] = sum;
  int8_t* panel = &weights[static_cast<size_t>(output / kPanel) * groups * kPanel * kGroup];
  for (int g = 0; g < groups; ++g) {
    std::memcpy(panel + (g * kPanel + output % kPanel) * kGroup, bytes + g * kGroup, kGroup);
  }
}

Linear::Linear(const Packed& packed)
    : outputs_(packed.outputs),
      inputs_(packed.inputs),
      panels_{packed.weights.data(), packed.scales.data(), packed.sums.data(), nullptr, 0,
              Groups(inputs_)} {}

Linear::Linear(const Weights& weights, int inputs)
    : outputs_(weights.Count("outputs")), inputs_(inputs) {
  weights.Require(weights.Count("inputs") == inputs, "inputs");
  const size_t padded = RoundUp(outputs_, kPanel);
  panels_.bias = weights.Optional<float>("bias", padded);
  unrounded_ = weights.Optional<float>("unrounded", static_cast<size_t>(outputs_) * inputs);
  if (unrounded_) return;
  panels_.groups = Groups(inputs);
  panels_.weights = weights.Get<int8_t>("weights", padded * panels_.groups * kGroup);
  panels_.scales = weights.Get<float>("scales", padded);
  panels_.sums = weights.Get<int32_t>("sums", padded);
}

Matrix Linear::Outputs(const Matrix& rows, int first, int count) const {
  const Kernels& kernel = kernels();
  const float* bias = panels_.bias ? panels_.bias + first : nullptr;
  Matrix out(rows.rows(), count);
  if (unrounded_) {
    for (int r = 0; r < rows.rows(); ++r) {
      for (int n = 0; n < count; ++n) {
        const float* weights = unrounded_ + static_cast<size_t>(first + n) * inputs_;
        out[r][n] = kernel.dot(rows[r], weights, inputs_) + (bias ? bias[n] : 0);
      }
    }
    return out;
  }
  const size_t width = panels_.groups * kGroup;
  std::vector<int8_t> bytes(rows.rows() * width);
  std::vector<Rounding> roundings(rows.rows());
  for (int r = 0; r < rows.rows(); ++r) {
    roundings[r] = kernel.round(rows[r], inputs_, &bytes[r * width]);
  }
  const Panels part{
      panels_.weights + first * width, panels_.scales + first, panels_.sums + first, bias,
      RoundUp(count, kPanel) / kPanel, panels_.groups};
  kernel.multiply(part, bytes.data(), roundings.data(), rows.rows(), out[0], out.stride());
  return out;
}

}  // namespace redraft::neural
