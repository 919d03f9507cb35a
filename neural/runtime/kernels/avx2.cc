#include "neural/runtime/kernels/avx.hh"

namespace redraft::neural {
namespace {

struct Avx2 : Avx {
  static constexpr int kRows = 4, kLeast = -128;

  // Two products are added in 16 bits, which inputs up to 255 could overflow. So the inputs are
  // signed, and hand their signs to the weights: two times 128 times 127 still fits.
  static Vector MultiplyAdd(Vector sums, Vector inputs, Vector weights) {
    const Vector pairs =
        _mm256_maddubs_epi16(_mm256_abs_epi8(inputs), _mm256_sign_epi8(weights, inputs));
    return _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
};

}  // namespace

constinit const Kernels kAvx2 = KernelsFor<Avx2>("avx2");

}  // namespace redraft::neural
