#include "neural/runtime/kernels/avx.hh"

namespace redraft::neural {
namespace {

struct AvxVnni : Avx {
  static constexpr int kRows = 6, kLeast = 0;

  static Vector MultiplyAdd(Vector sums, Vector inputs, Vector weights) {
    return _mm256_dpbusd_avx_epi32(sums, inputs, weights);
  }
};

}  // namespace

constinit const Kernels kAvxVnni = KernelsFor<AvxVnni>("avx-vnni");

}  // namespace redraft::neural
