// A part of a workspace's memory that also reads the same part of other workspaces.
//
// They must all number their words alike. It reads only what the others hold themselves, and never
// changes them.
#pragma once

#include <memory>
#include <vector>

#include "native/word.hh"

namespace redraft {

template <class Part>
class Layered {
 public:
  void ReadAlso(std::vector<std::shared_ptr<Part>> others) {
    for (const auto& other : others) Require(other && other.get() != this, "name other workspaces");
    shared_ = std::move(others);
  }

 protected:
  // Its own layer is number 0.
  size_t layers() const { return 1 + shared_.size(); }
  const Part& Layer(size_t n) const {
    return n ? *shared_[n - 1] : static_cast<const Part&>(*this);
  }

  std::vector<std::shared_ptr<Part>> shared_;
};

}  // namespace redraft
