// Rows of floats, mostly one for each token.
#pragma once

#include <algorithm>
#include <span>

#include "neural/runtime/blocks.hh"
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
        memory_(NewBlock(rows * stride_)) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  size_t stride() const { return stride_; }
  float* operator[](int row) { return memory_.get() + row * stride_; }
  const float* operator[](int row) const { return memory_.get() + row * stride_; }

 private:
  int rows_ = 0, columns_ = 0;
  size_t stride_ = 0;
  Block memory_;
};

inline Matrix Gather(const Matrix& from, std::span<const int> rows) {
  Matrix out(static_cast<int>(rows.size()), from.columns());
  for (int r = 0; r < out.rows(); ++r) std::copy_n(from[rows[r]], from.columns(), out[r]);
  return out;
}

}  // namespace redraft::neural
