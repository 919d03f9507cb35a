// What extraction has cost: for benchmarks, and for tests that bound the work done.
#pragma once

#include <chrono>
#include <cstddef>
#include <utility>

namespace redraft {

struct ExtractionWork {
  size_t occurrences = 0;
  double match_seconds = 0, extract_seconds = 0, score_seconds = 0;
};

class Stopwatch {
 public:
  // Seconds since the last lap.
  double Lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace redraft
