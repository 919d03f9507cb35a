#include "neural/runtime/processor.hh"

#include <array>
#include <atomic>
#include <stdexcept>

#if defined(REDRAFT_X86) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(REDRAFT_X86)
#include <cpuid.h>
#elif defined(REDRAFT_ARM) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace redraft::neural {
namespace {

#ifdef REDRAFT_X86
struct Registers {
  unsigned a, b, c, d;
};

Registers Cpuid(unsigned leaf, unsigned subleaf) {
#ifdef _MSC_VER
  std::array<int, 4> found;
  __cpuidex(found.data(), leaf, subleaf);
  return {unsigned(found[0]), unsigned(found[1]), unsigned(found[2]), unsigned(found[3])};
#else
  Registers found;
  __cpuid_count(leaf, subleaf, found.a, found.b, found.c, found.d);
  return found;
#endif
}

// The registers that the operating system saves when it switches threads.
unsigned SavedRegisters() {
#ifdef _MSC_VER
  return static_cast<unsigned>(_xgetbv(0));
#else
  unsigned low, high;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

bool HasAll(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// The bits are those of CPUID in Intel's Software Developer's Manual.
std::vector<const Kernels*> VectorKernels() {
  constexpr unsigned kXgetbv = 1u << 27, kSavesAvx = 0x06, kSavesAvx512 = 0xe6;
  constexpr unsigned kHasAvx2 = 1u << 5, kHasAvx512Vnni = 1u << 11;
  constexpr unsigned kHasAvx512 = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31;  // F, DQ, BW, VL.
  if (Cpuid(0, 0).a < 7 || !HasAll(Cpuid(1, 0).c, kXgetbv)) return {};
  const Registers features = Cpuid(7, 0);
  if (!HasAll(SavedRegisters(), kSavesAvx) || !HasAll(features.b, kHasAvx2)) return {};
  std::vector<const Kernels*> found;
  if (HasAll(SavedRegisters(), kSavesAvx512) && HasAll(features.b, kHasAvx512) &&
      HasAll(features.c, kHasAvx512Vnni)) {
    found.push_back(&kAvx512);
  }
#ifdef REDRAFT_AVX_VNNI
  constexpr unsigned kHasAvxVnni = 1u << 4;
  if (features.a >= 1 && HasAll(Cpuid(7, 1).a, kHasAvxVnni)) found.push_back(&kAvxVnni);
#endif
  found.push_back(&kAvx2);
  return found;
}
#else
std::vector<const Kernels*> VectorKernels() {
#if defined(REDRAFT_ARM) && defined(__APPLE__)
  return {&kNeon};
#elif defined(REDRAFT_ARM) && defined(__linux__)
  if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) return {&kNeon};
#endif
  return {};
}
#endif

std::atomic<const Kernels*> in_use = SupportedKernels().front();

}  // namespace

std::vector<const Kernels*> SupportedKernels() {
  std::vector<const Kernels*> found = VectorKernels();
  found.push_back(&kPortable);
  return found;
}

const Kernels& kernels() { return *in_use.load(std::memory_order_relaxed); }

void UseKernels(std::string_view name) {
  for (const Kernels* each : SupportedKernels()) {
    if (each->name == name) return in_use.store(each);
  }
  throw std::invalid_argument("this processor has no such kernels");
}

}  // namespace redraft::neural
