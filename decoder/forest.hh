// The hypergraph that the search leaves behind.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "decoder/lm/history.hh"
#include "grammar/grammar.hh"

namespace redraft {

using NodeId = int32_t;
inline constexpr int32_t kNoId = -1;

// The words at both ends of a hypothesis: all that a language model can still see of it. They are
// the engine's words and not KenLM's, which would merge all new terms as <unk>.
struct State {
  History left;   // Its first words, last first. They are scored without their context so far.
  History right;  // Its last words, as far as they matter.
  bool closed = false;  // Whether `right` is independent of what comes before.

  uint64_t hash() const { return right.HashWith(left.HashWith(closed)); }
};

// Hypotheses with the same span and state.
struct Node {
  State state;
  float score;     // Of its best derivation, with `estimate` included.
  float estimate;  // The provisional score of the words in state.left.
  int32_t first_edge = kNoId;
};

struct Edge {
  const Rule* rule;
  int32_t site;  // Index into Grammar::sites; kNoId for the search's own rules.
  int32_t arity;
  std::array<NodeId, kMaxArity> tails;
  float score;           // With the best derivation of each tail.
  int32_t next = kNoId;  // The next edge into the same node.
};

struct Forest {
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  NodeId goal = kNoId;
};

}  // namespace redraft
