// The arrays of a converted model by their names, as weights.py writes them.
#pragma once

#include <map>
#include <span>
#include <stdexcept>
#include <string>

namespace redraft::neural {

// A view of some of them: those whose names have one start.
class Weights {
 public:
  using Arrays = std::map<std::string, std::span<const std::byte>>;

  explicit Weights(const Arrays& arrays, std::string start = "")
      : arrays_(arrays), start_(std::move(start)) {}

  Weights operator/(const std::string& name) const { return Weights(arrays_, start_ + name + "."); }

  bool empty() const {
    const auto next = arrays_.lower_bound(start_);
    return next == arrays_.end() || !next->first.starts_with(start_);
  }

  // Empty if there is none.
  template <class T>
  std::span<const T> Find(const std::string& name) const {
    const auto found = arrays_.find(start_ + name);
    if (found == arrays_.end()) return {};
    return {reinterpret_cast<const T*>(found->second.data()), found->second.size() / sizeof(T)};
  }

  template <class T>
  const T* Get(const std::string& name, size_t size) const {
    const std::span<const T> found = Find<T>(name);
    Require(found.size() == size, name);
    return found.data();
  }

  // Null if there is none.
  template <class T>
  const T* Optional(const std::string& name, size_t size) const {
    return Find<T>(name).empty() ? nullptr : Get<T>(name, size);
  }

  float Number(const std::string& name) const { return *Get<float>(name, 1); }
  int Count(const std::string& name) const { return static_cast<int>(Number(name)); }

  void Require(bool fits, const std::string& name) const {
    if (!fits) throw std::invalid_argument(start_ + name + " does not have the size that it needs");
  }

 private:
  const Arrays& arrays_;
  std::string start_;
};

}  // namespace redraft::neural
