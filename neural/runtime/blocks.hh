// Memory for matrices, which is used again and again while a file is translated.
//
// Each pass makes and drops megabytes of them, in whichever thread leads it. The C library keeps a
// heap for each thread and gives it back to the system, so that most pages would be new ones.
#pragma once

#include <cstddef>
#include <memory>

namespace redraft::neural {

struct BlockDeleter {
  size_t size;
  void operator()(float* block) const;
};
using Block = std::unique_ptr<float[], BlockDeleter>;

// Thread-safe. It has room for `size` floats, has no values, and begins a cache line.
Block NewBlock(size_t size);

// While there is one, freed blocks are kept for reuse. They all go with the last one.
struct BlockReuse {
  BlockReuse();
  BlockReuse(const BlockReuse&) = delete;
  ~BlockReuse();
};

}  // namespace redraft::neural
