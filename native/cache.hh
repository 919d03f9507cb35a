// A thread-safe cache of immutable values, bounded in bytes. The least recently used go first.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace redraft {

template <class Value>
class Cache {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit Cache(size_t capacity) : capacity_(capacity) {}

  // Null if the key is missing.
  Pointer Get(uint64_t key) {
    const std::lock_guard lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  void Put(uint64_t key, Pointer value, size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (index_.contains(key)) return;
    entries_.push_front({key, std::move(value), bytes + kOverhead});
    index_[key] = entries_.begin();
    for (size_ += bytes + kOverhead; size_ > capacity_; entries_.pop_back()) {
      size_ -= entries_.back().bytes;
      index_.erase(entries_.back().key);
    }
  }

 private:
  static constexpr size_t kOverhead = 256;

  struct Entry {
    uint64_t key;
    Pointer value;
    size_t bytes;
  };

  const size_t capacity_;
  size_t size_ = 0;
  std::mutex mutex_;
  std::list<Entry> entries_;  // Most recently used first.
  std::unordered_map<uint64_t, typename std::list<Entry>::iterator> index_;
};

}  // namespace redraft
