// Attention for one token. floats.hh says what such a file may use.
#pragma once

#include "neural/runtime/kernels/floats.hh"

namespace redraft::neural {
namespace {

constexpr int kCacheLine = 64;
constexpr uint32_t kHighHalf = 0xffff0000;

inline uint32_t Bfloat16(float value) { return (Bits<uint32_t>(value) + 0x8000) & kHighHalf; }

void Remember(const Heads& heads, const float* projected, float* __restrict memory) {
  const int width = heads.count * heads.size;
  if (heads.is_exact) {
    memcpy(memory, projected, 2 * width * sizeof(float));
    return;
  }
  for (int i = 0; i < width; ++i) {
    memory[i] = Bits<float>(Bfloat16(projected[i]) | Bfloat16(projected[width + i]) >> 16);
  }
}

// A register's worth at a time, for the same reason as in `Reduce`.
template <class Act>
inline void ForEach(int size, Act act) {
  int n = 0;
#pragma GCC unroll 4
  for (; n + kLanes <= size; n += kLanes) {
#pragma GCC unroll 1
    for (int i = 0; i < kLanes; ++i) act(n + i);
  }
  for (; n < size; ++n) act(n);
}

// `kSize` is that of a head, or zero if the compiler is not to know it.
template <class Set, int kSize, bool kIsExact>
void AttendWith(const Heads& heads, const float* query, const Sight& sight,
                float* __restrict scores, float* __restrict out) {
  const int size = kSize ? kSize : heads.size, width = heads.count * size, count = sight.count;
  const auto key = [](const float* memory, int i) {
    return kIsExact ? memory[i] : Bits<float>(Bits<uint32_t>(memory[i]) & kHighHalf);
  };
  const auto value = [=](const float* memory, int i) {
    return kIsExact ? memory[width + i] : Bits<float>(Bits<uint32_t>(memory[i]) << 16);
  };

  for (int j = 0; j < count; ++j) {
    const float* ahead = sight.rows[j + 2 < count ? j + 2 : j] + sight.offset;
    for (int h = 0; h < heads.count; ++h) {
      const float *memory = sight.rows[j] + sight.offset + h * size, *own = query + h * size;
      for (int i = 0; i < size; i += kCacheLine / sizeof(float)) {
        Set::Prefetch(reinterpret_cast<const int8_t*>(ahead + h * size + i));
      }
      const float dot = Reduce<Plus>(size, 0, [=](int i) { return own[i] * key(memory, i); });
      scores[h * count + j] = heads.scale * dot;
    }
  }
  for (int h = 0; h < heads.count; ++h) {
    float* own = scores + h * count;
    if (sight.bias) Add(own, sight.bias + h * sight.bias_stride, count);
    const float most = Most(own, count);
    for (int j = 0; j < count; ++j) own[j] -= most;
  }
  for (int n = 0; n < heads.count * count; ++n) scores[n] = Exp(scores[n]);

  for (int h = 0; h < heads.count; ++h) {
    const float* weights = scores + h * count;
    float own[kSize ? kSize : 1];  // The compiler can keep this in registers.
    float* sums = kSize ? own : out + h * size;
    ForEach(size, [&](int i) { sums[i] = 0; });
    for (int j = 0; j < count; ++j) {
      const float *memory = sight.rows[j] + sight.offset + h * size, weight = weights[j];
      ForEach(size, [&](int i) { sums[i] += weight * value(memory, i); });
    }
    const float share = 1 / Reduce<Plus>(count, 0, [=](int j) { return weights[j]; });
    ForEach(size, [&](int i) { out[h * size + i] = sums[i] * share; });
  }
}

template <class Set>
void Attend(const Heads& heads, const float* query, const Sight& sight, float* scores, float* out) {
  if (heads.is_exact) return AttendWith<Set, 0, true>(heads, query, sight, scores, out);
  if (heads.size == 64) return AttendWith<Set, 64, false>(heads, query, sight, scores, out);
  if (heads.size == 32) return AttendWith<Set, 32, false>(heads, query, sight, scores, out);
  AttendWith<Set, 0, false>(heads, query, sight, scores, out);
}

}  // namespace
}  // namespace redraft::neural
