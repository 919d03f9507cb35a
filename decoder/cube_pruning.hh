// Fills one chart cell with the best combinations of rules and smaller hypotheses (Chiang 2007).
#pragma once

#include <span>
#include <vector>

#include "decoder/forest.hh"
#include "decoder/lm/ngram_scorer.hh"
#include "native/flat_map.hh"

namespace redraft {

struct ScoredRule {
  const Rule* rule;
  float score;     // Of its own features.
  float estimate;  // With its words' language-model scores, out of context.
};

// The nodes of one span are consecutive, best first.
struct Cell {
  NodeId begin = 0, end = 0;
  bool empty() const { return begin == end; }
};

// Rules, best first, and a cell for each of their gaps.
struct Cube {
  std::span<const ScoredRule> rules;
  int32_t site;
  int32_t arity;
  std::array<Cell, kMaxArity> cells;
};

class CubePruner {
 public:
  CubePruner(Forest& forest, NgramScorer& scorer, size_t pop_limit, float beam)
      : forest_(forest), scorer_(scorer), pop_limit_(pop_limit), beam_(beam) {}

  // Offers a cube to the next cell. Its rules and cells must not be empty.
  void Add(const Cube& cube) { cubes_.push_back(cube); }

  // With `merge`, all hypotheses end in one node, whatever their states.
  Cell Fill(bool merge = false);

  size_t scored() const { return scored_; }

 private:
  struct Candidate {
    Node node;
    uint32_t cube;
    uint32_t rule;
    std::array<NodeId, kMaxArity> tails;
    int axis;  // The last one stepped along. Stepping only from it on reaches each point once.
  };

  void Push(Candidate candidate);
  void PushNeighbours(const Candidate& candidate);
  void Accept(const Candidate& candidate, NodeId first, bool merge);
  Node Combine(const ScoredRule& rule, const std::array<NodeId, kMaxArity>& tails);
  float Guess(const Cube& cube) const;

  Forest& forest_;
  NgramScorer& scorer_;
  size_t pop_limit_;
  float beam_;
  size_t scored_ = 0;

  float best_;
  std::vector<Cube> cubes_;
  std::vector<Candidate> candidates_;
  std::vector<std::pair<float, int32_t>> heap_;  // Score and negated index: the older wins a tie.
  FlatMap<NodeId> by_state_;
};

}  // namespace redraft
