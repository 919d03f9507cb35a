// For a processor with none of the other instruction sets.
#include "neural/runtime/kernels/products.hh"

namespace redraft::neural {
namespace {

struct Portable {
  static constexpr int kOutputs = 16, kRows = 2, kVectors = 1, kLeast = -128;
  struct Vector {
    int32_t sums[kOutputs];
  };
  struct Group {
    int8_t inputs[kGroup];
  };

  static Vector Zero() { return {}; }
  static const int8_t* Load(const int8_t* from) { return from; }
  static Group Broadcast(int32_t group) { return Bits<Group>(group); }
  static void Store(int32_t* to, const Vector& sums) { memcpy(to, &sums, sizeof sums); }
  static void Prefetch(const int8_t*) {}
  static Vector MultiplyAdd(Vector vector, Group group, const int8_t* weights) {
#pragma GCC unroll 1
    for (int n = 0; n < kOutputs; ++n) {
      for (int i = 0; i < kGroup; ++i) vector.sums[n] += group.inputs[i] * weights[n * kGroup + i];
    }
    return vector;
  }
};

}  // namespace

constinit const Kernels kPortable = KernelsFor<Portable>("portable");

}  // namespace redraft::neural
