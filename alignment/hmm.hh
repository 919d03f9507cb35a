// Link posteriors under the HMM alignment model (Vogel et al. 1996), with fixed jump probabilities.
#pragma once

#include <vector>

namespace redraft {

class Matrix {
 public:
  Matrix(int rows, int columns) : rows(rows), columns(columns), cells_(rows * columns) {}
  double* operator[](int row) { return cells_.data() + row * columns; }
  const double* operator[](int row) const { return cells_.data() + row * columns; }

  const int rows, columns;

 private:
  std::vector<double> cells_;
};

// Whether the last word should be linked near the end of the other side.
enum Ending { kClosed, kOpenEnded };

// emissions[j][i] is the probability of word j given word i of the other side, and null[j], which
// must be positive, that given no word. Returns the probability that j is linked to i.
Matrix LinkPosteriors(const Matrix& emissions, const std::vector<double>& null,
                      Ending ending = kClosed);

}  // namespace redraft
