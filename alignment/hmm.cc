#include "alignment/hmm.hh"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

namespace redraft {
namespace {

using Row = std::vector<double>;

// Jumps beyond the band are equally likely, which keeps a step linear in the sentence length.
constexpr int kBand = 4;
constexpr std::array<double, 2 * kBand + 1> kNearJump = {.008, .012, .02, .035, .08,
                                                         .55,  .11,  .04, .02};
constexpr double kFarJump = .02;
constexpr double kNull = .15;

double Jump(int distance) {
  return kFarJump + (std::abs(distance) <= kBand ? kNearJump[distance + kBand] : 0);
}

// Carries mass over one jump, forwards (direction 1) or backwards (-1).
void Spread(const Row& from, int direction, Row& to) {
  const int size = from.size();
  std::ranges::fill(to, kFarJump * std::accumulate(from.begin(), from.end(), 0.0));
  for (int distance = -kBand; distance <= kBand; ++distance) {
    const int shift = direction * distance;
    for (int i = std::max(0, -shift); i < std::min(size, size - shift); ++i)
      to[i + shift] += kNearJump[distance + kBand] * from[i];
  }
}

void Normalise(Row& row) {
  const double scale = 1 / std::accumulate(row.begin(), row.end(), 0.0);
  for (double& value : row) value *= scale;
}

}  // namespace

// A word that NULL emits keeps the position of the word before it (Och and Ney 2003).
Matrix LinkPosteriors(const Matrix& emissions, const std::vector<double>& null, Ending ending) {
  const int words = emissions.rows, positions = emissions.columns;
  Matrix linked(words, positions), unlinked(words, positions);
  Row state(positions), jumped(positions), emitted(positions);

  for (int i = 0; i < positions; ++i) jumped[i] = Jump(i + 1), state[i] = Jump(i + 1);
  for (int j = 0; j < words; ++j) {
    for (int i = 0; i < positions; ++i) {
      linked[j][i] = (1 - kNull) * jumped[i] * emissions[j][i];
      unlinked[j][i] = kNull * state[i] * null[j];
      state[i] = linked[j][i] + unlinked[j][i];
    }
    Normalise(state);
    Spread(state, 1, jumped);
  }

  for (int i = 0; i < positions; ++i) state[i] = ending == kClosed ? Jump(positions - i) : 1;
  for (int j = words - 1; j >= 0; --j) {
    double total = 0;
    for (int i = 0; i < positions; ++i) total += (linked[j][i] + unlinked[j][i]) * state[i];
    for (int i = 0; i < positions; ++i) {
      linked[j][i] *= state[i] / total;
      emitted[i] = (1 - kNull) * emissions[j][i] * state[i];
    }
    Spread(emitted, -1, jumped);
    for (int i = 0; i < positions; ++i) state[i] = jumped[i] + kNull * null[j] * state[i];
    Normalise(state);
  }
  return linked;
}

}  // namespace redraft
