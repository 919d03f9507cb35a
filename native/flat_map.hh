// A linear-probing map from 64-bit hashes to small values.
//
// It cannot be iterated, so no result can come to depend on hash order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace redraft {

template <class Value>
class FlatMap {
 public:
  explicit FlatMap(size_t expected = 0) { Reset(expected); }

  void Reset(size_t expected) {
    slots_.assign(std::bit_ceil(2 * expected + 8), Slot{});
    size_ = 0;
  }

  size_t size() const { return size_; }

  const Value* Find(uint64_t key) const {
    const Slot& slot = slots_[Probe(key)];
    return slot.key ? &slot.value : nullptr;
  }

  // Starts to fetch a key's slot from memory, for a lookup that is soon to come.
  void Prefetch([[maybe_unused]] uint64_t key) const {
#ifdef __GNUC__
    __builtin_prefetch(&slots_[Home(key)]);
#endif
  }

  // The value, or a default one where the key is missing.
  const Value& Get(uint64_t key) const { return slots_[Probe(key)].value; }

  // The value and whether it is new. The reference lasts until the next change.
  std::pair<Value&, bool> Insert(uint64_t key) {
    if (10 * size_ >= 7 * slots_.size()) Grow();
    Slot& slot = slots_[Probe(key)];
    const bool is_new = !slot.key;
    slot.key = Stored(key);
    size_ += is_new;
    return {slot.value, is_new};
  }

  Value& operator[](uint64_t key) { return Insert(key).first; }

  void Erase(uint64_t key) {
    size_t hole = Probe(key);
    if (!slots_[hole].key) return;
    // Pull back each later entry that the hole would cut off from its home slot.
    for (size_t i = (hole + 1) & Mask(); slots_[i].key; i = (i + 1) & Mask()) {
      if (((i - Home(slots_[i].key)) & Mask()) >= ((i - hole) & Mask())) {
        slots_[hole] = slots_[i];
        hole = i;
      }
    }
    slots_[hole] = Slot{};
    --size_;
  }

 private:
  struct Slot {
    uint64_t key = 0;  // Zero marks a free slot.
    Value value{};
  };

  static uint64_t Stored(uint64_t key) { return key | 1; }
  size_t Mask() const { return slots_.size() - 1; }
  size_t Home(uint64_t key) const { return (key >> 1) & Mask(); }

  size_t Probe(uint64_t key) const {
    size_t i = Home(key);
    while (slots_[i].key && slots_[i].key != Stored(key)) i = (i + 1) & Mask();
    return i;
  }

  void Grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old)
      if (slot.key) slots_[Probe(slot.key)] = slot;
  }

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace redraft
