// Rows of floats, mostly one for each token.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include "neural/runtime/kernels.hh"

namespace redraft::neural {

constexpr int RoundUp(int size, int unit) { return (size + unit - 1) / unit * unit; }

// It starts with no values. Each row begins a cache line, and has room for whole panels.
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rows, int columns)
      : rows_(rows),
        columns_(columns),
        stride_(RoundUp(columns, kPanel)),
        memory_(new float[rows * stride_ + kLine]),
        first_(memory_.get() +
               -reinterpret_cast<uintptr_t>(memory_.get()) / sizeof(float) % kLine) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  size_t stride() const { return stride_; }
  float* operator[](int row) { return first_ + row * stride_; }
  const float* operator[](int row) const { return first_ + row * stride_; }

 private:
  static constexpr size_t kLine = 16;  // The floats in a cache line.

  int rows_ = 0, columns_ = 0;
  size_t stride_ = 0;
  std::unique_ptr<float[]> memory_;
  float* first_ = nullptr;
};

inline Matrix Gather(const Matrix& from, std::span<const int> rows) {
  Matrix out(static_cast<int>(rows.size()), from.columns());
  for (int r = 0; r < out.rows(); ++r) std::copy_n(from[rows[r]], from.columns(), out[r]);
  return out;
}

}  // namespace redraft::neural
