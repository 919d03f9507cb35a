#include "neural/runtime/blocks.hh"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <new>
#include <vector>

namespace redraft::neural {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr size_t kMostSpare = (128 << 20) / sizeof(float);

struct Spares {
  std::mutex mutex;
  std::map<size_t, std::vector<float*>> by_size;  // The last is the likeliest to be in a cache.
  size_t total = 0;
  int reuses = 0;

  void Clear() {
    for (const auto& [size, blocks] : by_size) {
      for (float* block : blocks) operator delete(block, kCacheLine);
    }
    by_size.clear();
    total = 0;
  }
};

// Never destroyed, since a thread may still be at work when the process exits.
Spares& spares = *new Spares;

// There are four sizes between two powers of two, so that blocks fit many matrices and waste
// little.
size_t Rounded(size_t size) {
  const size_t step = std::max<size_t>(std::bit_floor(size) / 4, 1);
  return (size + step - 1) / step * step;
}

}  // namespace

Block NewBlock(size_t size) {
  size = Rounded(size);
  {
    const std::lock_guard lock(spares.mutex);
    if (const auto found = spares.by_size.find(size);
        found != spares.by_size.end() && !found->second.empty()) {
      Block block(found->second.back(), {size});
      found->second.pop_back();
      spares.total -= size;
      return block;
    }
  }
  return {static_cast<float*>(operator new(size * sizeof(float), kCacheLine)), {size}};
}

BlockReuse::BlockReuse() {
  const std::lock_guard lock(spares.mutex);
  ++spares.reuses;
}

BlockReuse::~BlockReuse() {
  const std::lock_guard lock(spares.mutex);
  if (!--spares.reuses) spares.Clear();
}

void BlockDeleter::operator()(float* block) const {
  const std::lock_guard lock(spares.mutex);
  if (!spares.reuses) return operator delete(block, kCacheLine);
  spares.by_size[size].push_back(block);
  // Those that have piled up are of sizes that are no longer asked for.
  if ((spares.total += size) > kMostSpare) spares.Clear();
}

}  // namespace redraft::neural
