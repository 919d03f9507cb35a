// The best derivations with distinct translations, enumerated lazily (Huang and Chiang 2005,
// algorithm 3). Each node skips a derivation whose words it has yielded before.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "decoder/forest.hh"

namespace redraft {

class KBest {
 public:
  struct Item {
    const Edge* edge;                  // Null at the leaf that starts the sentence.
    std::array<int, kMaxArity> ranks;  // Which derivation of each tail.
    float score;
    uint64_t hash = 0, shift = 1;  // A polynomial hash of its words, and base ** their number.
    int axis = 0;                  // As in cube pruning.
  };

  explicit KBest(const Forest& forest) : forest_(forest) {}

  // Null if the node has no more. The pointer lasts until the next call.
  const Item* Get(NodeId node, int rank);

 private:
  struct List {
    std::vector<Item> found, heap;
    std::optional<Item> unexpanded;
  };

  void PushSuccessors(const Item& item, List& list);
  void HashWords(Item& item);

  const Forest& forest_;
  std::unordered_map<NodeId, List> lists_;
};

}  // namespace redraft
