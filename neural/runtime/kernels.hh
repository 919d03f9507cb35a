// The inner loops, compiled once for each instruction set. All give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

namespace redraft::neural {

// A matrix is stored in panels of so many outputs. Within a panel, each output's weights for
// a group of inputs lie together, as the processors' dot-product instructions want them.
inline constexpr int kPanel = 64, kGroup = 4;

struct Panels {
  const int8_t* weights;
  const float* scales;  // These three have a value for each output, up to a whole panel.
  const int32_t* sums;  // Of the output's weights.
  const float* bias;    // May be null.
  int count;
  int groups;  // Of inputs.
};

// A row of inputs was rounded so that each is `scale * (byte - zero)`.
struct Rounding {
  float scale;
  int32_t zero;
};

struct Range {
  float least, most;
};

enum class Activation { kRelu, kGelu, kTanhGelu, kSwish };

// What one token attends to.
struct Sight {
  const float* const* rows;  // The memories of the tokens that it sees, read from `offset` on.
  int count;
  size_t offset;
  const float* bias;  // For each head and token, or null.
  int bias_stride;
};

struct Heads {
  int count, size;
  float scale;
  // A batch waits for its keys and values more than it computes with them. So a memory has each
  // pair in the place of one float, as two bfloat16. If it is exact, the values follow the keys.
  bool is_exact;
};

struct Kernels {
  const char* name;
  Rounding (*round)(const float* values, int size, int8_t* bytes);
  // `bytes` has a row of whole groups for each of the `roundings`.
  void (*multiply)(const Panels& matrix, const int8_t* bytes, const Rounding* roundings, int rows,
                   float* out, size_t out_stride);
  // Writes a layer's part of a memory. `projected` has the keys of all heads, and then the values.
  void (*remember)(const Heads& heads, const float* projected, float* memory);
  // `scores` is scratch, with room for a value for each head and token.
  void (*attend)(const Heads& heads, const float* query, const Sight& sight, float* scores,
                 float* out);
  // Without a `bias` the values are not centred, as in T5.
  void (*normalise)(const float* values, int size, const float* gain, const float* bias,
                    float epsilon, float* out);
  // Multiplies by the `gates` too, unless they are null.
  void (*activate)(Activation activation, float* values, const float* gates, int size);
  void (*add)(float* values, const float* others, int size);
  void (*widen)(const uint16_t* halves, int size, float* out);
  float (*dot)(const float* left, const float* right, int size);
  Range (*range)(const float* values, int size);
  float (*sum_exp)(const float* values, int size, float shift);
  // The index of the first value that is larger, or else `size`.
  int (*find_above)(const float* values, int size, float threshold);
};

extern const Kernels kPortable, kAvx2, kAvxVnni, kAvx512, kNeon;

}  // namespace redraft::neural
