#include <arm_neon.h>

#include "neural/runtime/kernels/products.hh"

namespace redraft::neural {
namespace {

struct Neon {
  using Vector = int32x4_t;
  static constexpr int kOutputs = 4, kRows = 5, kVectors = 4, kLeast = -128;

  static Vector Zero() { return vdupq_n_s32(0); }
  static int8x16_t Load(const int8_t* from) { return vld1q_s8(from); }
  static int8x16_t Broadcast(int32_t group) { return vreinterpretq_s8_s32(vdupq_n_s32(group)); }
  static void Store(int32_t* to, Vector sums) { vst1q_s32(to, sums); }
  static void Prefetch(const int8_t* line) { __builtin_prefetch(line, 0, 2); }
  static Vector MultiplyAdd(Vector sums, int8x16_t inputs, int8x16_t weights) {
    return vdotq_s32(sums, inputs, weights);
  }
};

}  // namespace

constinit const Kernels kNeon = KernelsFor<Neon>("neon");

}  // namespace redraft::neural
