// The kernels on floats, as plain loops that the compiler vectorises for each instruction set.
//
// Nothing here may be shared between translation units, so no template of the standard library is
// used: the linker would keep one copy, perhaps with instructions that the processor lacks.
#pragma once

#include <math.h>
#include <string.h>

#include "neural/runtime/kernels.hh"

namespace redraft::neural {
namespace {

// A sum is kept in so many parts, whatever the width of the registers. That fixes its rounding.
constexpr int kLanes = 16;
// Adding this to a small float leaves the nearest integer in its low bits.
constexpr float kRounder = 12582912;

template <class To, class From>
inline To Bits(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

inline float Smaller(float a, float b) { return a < b ? a : b; }
inline float Larger(float a, float b) { return a > b ? a : b; }
inline float Plus(float a, float b) { return a + b; }
inline int32_t Nearest(float value) { return Bits<int32_t>(value + kRounder) - 0x4b400000; }

// Combines `term(0)` to `term(size - 1)`. Each loop over the lanes is kept as a loop, since GCC
// would otherwise unroll it before it tries to vectorise it.
template <float Combine(float, float), class Term>
inline float Reduce(int size, float start, Term term) {
  float lanes[kLanes];
  int n = 0;
#pragma GCC unroll 1
  for (int i = 0; i < kLanes; ++i) lanes[i] = start;
  for (; n + kLanes <= size; n += kLanes) {
#pragma GCC unroll 1
    for (int i = 0; i < kLanes; ++i) lanes[i] = Combine(lanes[i], term(n + i));
  }
  float half[8], quarter[4];
#pragma GCC unroll 1
  for (int i = 0; i < 8; ++i) half[i] = Combine(lanes[i], lanes[i + 8]);
#pragma GCC unroll 1
  for (int i = 0; i < 4; ++i) quarter[i] = Combine(half[i], half[i + 4]);
  float result = Combine(Combine(quarter[0], quarter[2]), Combine(quarter[1], quarter[3]));
  for (; n < size; ++n) result = Combine(result, term(n));
  return result;
}

// A power of two times a Taylor polynomial, good to six digits. It stays far above the subnormal
// numbers, which are slow.
inline float Exp(float x) {
  x = Smaller(Larger(x, -60), 60);
  const int32_t power = Nearest(x * 1.44269504f);
  const float r = x - static_cast<float>(power) * 0.693147181f;
  const float tail = 1.f / 6 + r * (1.f / 24 + r * (1.f / 120 + r * (1.f / 720)));
  return (1 + r * (1 + r * (0.5f + r * tail))) * Bits<float>((power + 127) << 23);
}

inline float Dot(const float* left, const float* right, int size) {
  return Reduce<Plus>(size, 0, [=](int i) { return left[i] * right[i]; });
}

inline float Most(const float* values, int size) {
  return Reduce<Larger>(size, -INFINITY, [=](int i) { return values[i]; });
}

Range RangeOf(const float* values, int size) {
  return {Reduce<Smaller>(size, INFINITY, [=](int i) { return values[i]; }), Most(values, size)};
}

float SumExp(const float* values, int size, float shift) {
  return Reduce<Plus>(size, 0, [=](int i) { return Exp(values[i] - shift); });
}

int FindAbove(const float* values, int size, float threshold) {
  constexpr int kBlock = 64;
  int n = 0;
  while (n + kBlock <= size && Most(values + n, kBlock) <= threshold) n += kBlock;
  while (n < size && !(values[n] > threshold)) ++n;
  return n;
}

void Add(float* __restrict values, const float* others, int size) {
  for (int i = 0; i < size; ++i) values[i] += others[i];
}

// The subnormal halves, below 0.00006, become zero.
void Widen(const uint16_t* halves, int size, float* __restrict out) {
  for (int i = 0; i < size; ++i) {
    const uint32_t sign = halves[i] & 0x8000u, rest = halves[i] & 0x7fffu;
    out[i] = Bits<float>(sign << 16 | (rest < 0x400 ? 0 : (rest << 13) + (112 << 23)));
  }
}

void Normalise(const float* values, int size, const float* gain, const float* bias, float epsilon,
               float* out) {
  const float mean = bias ? Reduce<Plus>(size, 0, [=](int i) { return values[i]; }) / size : 0;
  const auto square = [=](int i) { return (values[i] - mean) * (values[i] - mean); };
  const float scale = 1 / sqrtf(Reduce<Plus>(size, 0, square) / size + epsilon);
  for (int i = 0; i < size; ++i) out[i] = (values[i] - mean) * scale * gain[i];
  if (bias) Add(out, bias, size);
}

// The error function is formula 7.1.26 of Abramowitz and Stegun.
inline float Gelu(float x) {
  const float z = fabsf(x) * 0.707106781f, t = 1 / (1 + 0.3275911f * z);
  const float tail = 1.421413741f + t * (-1.453152027f + t * 1.061405429f);
  const float beyond = 0.5f * t * (0.254829592f + t * (-0.284496736f + t * tail)) * Exp(-z * z);
  return x * (x < 0 ? beyond : 1 - beyond);
}

void Activate(Activation activation, float* __restrict values, const float* gates, int size) {
  const auto apply = [=](auto function) {
    for (int i = 0; i < size; ++i) values[i] = function(values[i]);
  };
  switch (activation) {
    case Activation::kRelu:
      apply([](float x) { return Larger(x, 0); });
      break;
    case Activation::kGelu:
      apply([](float x) { return Gelu(x); });
      break;
    case Activation::kTanhGelu:
      apply([](float x) { return x / (1 + Exp(-1.59576912f * (x + 0.044715f * x * x * x))); });
      break;
    case Activation::kSwish:
      apply([](float x) { return x / (1 + Exp(-x)); });
      break;
  }
  for (int i = 0; gates && i < size; ++i) values[i] *= gates[i];
}

}  // namespace
}  // namespace redraft::neural
