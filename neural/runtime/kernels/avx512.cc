#include <immintrin.h>

#include "neural/runtime/kernels/products.hh"

namespace redraft::neural {
namespace {

struct Avx512 {
  using Vector = __m512i;
  static constexpr int kOutputs = 16, kRows = 6, kVectors = 4, kLeast = 0;

  static Vector Zero() { return _mm512_setzero_si512(); }
  static Vector Load(const int8_t* from) { return _mm512_loadu_si512(from); }
  static Vector Broadcast(int32_t group) { return _mm512_set1_epi32(group); }
  static void Store(int32_t* to, Vector sums) { _mm512_storeu_si512(to, sums); }
  static void Prefetch(const int8_t* line) {
    _mm_prefetch(reinterpret_cast<const char*>(line), _MM_HINT_T1);
  }
  static Vector MultiplyAdd(Vector sums, Vector inputs, Vector weights) {
    return _mm512_dpbusd_epi32(sums, inputs, weights);
  }
};

}  // namespace

constinit const Kernels kAvx512 = KernelsFor<Avx512>("avx512-vnni");

}  // namespace redraft::neural
