// The 8-bit matrix product, for any instruction set. Its sums are integers, and so exact.
//
// An instruction set is a struct with:
//   Vector, kOutputs   a register, and how many 32-bit sums it holds
//   kRows, kVectors    the largest tile of sums that fits its registers
//   kLeast             the least byte of a rounded input: 0 if it takes them unsigned, else -128
//   Zero, Load, Broadcast, Store, Prefetch
//   MultiplyAdd        adds to each sum the dot product of a group of inputs with its weights
#pragma once

#include "neural/runtime/kernels/attention.hh"

namespace redraft::neural {
namespace {

constexpr int kStep = kPanel * kGroup;  // The bytes of a panel for one group of inputs.

// The 256 steps span the row's own range. Zero is one of them, as most outputs of a ReLU are zero.
template <class Set>
Rounding Round(const float* values, int size, int8_t* __restrict bytes) {
  const Range range = RangeOf(values, size);
  const float least = Smaller(range.least, 0);
  const float scale = Larger(Larger(range.most, 0) - least, 1e-20f) / 255, factor = 1 / scale;
  const int32_t zero = Set::kLeast - Nearest(least * factor), most = Set::kLeast + 255;
  for (int i = 0; i < size; ++i) {
    const int32_t byte = Nearest(values[i] * factor) + zero;
    bytes[i] = static_cast<int8_t>(byte < most ? byte : most);
  }
  return {scale, zero};
}

// Meanwhile it fetches a line of weights for each group, from `ahead` on.
template <class Set, int kRows, int kVectors>
inline void Tile(const int8_t* weights, const int8_t* bytes, int groups, const int8_t* ahead,
                 int32_t* out) {
  typename Set::Vector sums[kRows * kVectors];
#pragma GCC unroll 32
  for (int n = 0; n < kRows * kVectors; ++n) sums[n] = Set::Zero();
  for (ptrdiff_t g = 0; g < groups; ++g) {
    Set::Prefetch(ahead + g * kCacheLine);
#pragma GCC unroll 8
    for (int r = 0; r < kRows; ++r) {
      int32_t group;
      memcpy(&group, bytes + (static_cast<ptrdiff_t>(r) * groups + g) * kGroup, kGroup);
      const auto inputs = Set::Broadcast(group);
#pragma GCC unroll 16
      for (int v = 0; v < kVectors; ++v) {
        auto& sum = sums[r * kVectors + v];
        sum = Set::MultiplyAdd(sum, inputs, Set::Load(weights + g * kStep + v * sizeof sum));
      }
    }
  }
#pragma GCC unroll 32
  for (int n = 0; n < kRows * kVectors; ++n) {
    Set::Store(out + n / kVectors * kPanel + n % kVectors * Set::kOutputs, sums[n]);
  }
}

// The sums of a whole panel for up to `kRows` rows. A lone row has registers for all at once.
template <class Set, int kRows = Set::kRows>
void Tiles(int rows, const int8_t* panel, const int8_t* bytes, int groups, const int8_t* ahead,
           int32_t* out) {
  if constexpr (kRows > 1) {
    if (rows < kRows) return Tiles<Set, kRows - 1>(rows, panel, bytes, groups, ahead, out);
  }
  constexpr int kVectors = kRows > 1 ? Set::kVectors : kPanel / Set::kOutputs;
  for (int n = 0; n < kPanel; n += kVectors * Set::kOutputs) {
    Tile<Set, kRows, kVectors>(panel + n * kGroup, bytes, groups, ahead, out + n);
  }
}

template <class Set>
void Multiply(const Panels& matrix, const int8_t* bytes, const Rounding* roundings, int rows,
              float* out, size_t out_stride) {
  const size_t panel_size = static_cast<size_t>(matrix.groups) * kStep;
  alignas(kCacheLine) int32_t sums[Set::kRows * kPanel];
  for (int p = 0; p < matrix.count; ++p) {
    const int8_t* panel = matrix.weights + p * panel_size;
    const int8_t* next = p + 1 < matrix.count ? panel + panel_size : panel;
    const float* scales = matrix.scales + p * kPanel;
    const int32_t* totals = matrix.sums + p * kPanel;
    for (int first = 0; first < rows; first += Set::kRows) {
      const int count = rows - first < Set::kRows ? rows - first : Set::kRows;
      // Four tiles together fetch the next panel, so that computing hides the wait for memory.
      const int8_t* ahead = next + first / Set::kRows % 4 * panel_size / 4;
      const int8_t* inputs = bytes + static_cast<size_t>(first) * matrix.groups * kGroup;
      Tiles<Set>(count, panel, inputs, matrix.groups, ahead, sums);
      for (int r = 0; r < count; ++r) {
        const auto [scale, zero] = roundings[first + r];
        float* __restrict row = out + (first + r) * out_stride + p * kPanel;
        for (int n = 0; n < kPanel; ++n) {
          row[n] = static_cast<float>(sums[r * kPanel + n] - zero * totals[n]) * scale * scales[n];
        }
        if (matrix.bias) Add(row, matrix.bias + p * kPanel, kPanel);
      }
    }
  }
}

template <class Set>
constexpr Kernels KernelsFor(const char* name) {
  return {name, Round<Set>, Multiply<Set>, Remember, Attend<Set>, Normalise, Activate,
          Add,  Widen,      Dot,           RangeOf,  SumExp,      FindAbove};
}

}  // namespace
}  // namespace redraft::neural
