// What the instruction sets with 256-bit registers have in common.
#pragma once

#include <immintrin.h>

#include "neural/runtime/kernels/products.hh"

namespace redraft::neural {
namespace {

struct Avx {
  using Vector = __m256i;
  static constexpr int kOutputs = 8, kVectors = 2;

  static Vector Zero() { return _mm256_setzero_si256(); }
  static Vector Load(const int8_t* from) {
    return _mm256_loadu_si256(reinterpret_cast<const Vector*>(from));
  }
  static Vector Broadcast(int32_t group) { return _mm256_set1_epi32(group); }
  static void Store(int32_t* to, Vector sums) {
    _mm256_storeu_si256(reinterpret_cast<Vector*>(to), sums);
  }
  static void Prefetch(const int8_t* line) {
    _mm_prefetch(reinterpret_cast<const char*>(line), _MM_HINT_T1);
  }
};

}  // namespace
}  // namespace redraft::neural
