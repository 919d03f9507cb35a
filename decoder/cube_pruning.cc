#include "decoder/cube_pruning.hh"

#include <algorithm>
#include <cmath>

namespace redraft {

Cell CubePruner::Fill(bool merge) {
  best_ = -INFINITY;
  candidates_.clear();
  heap_.clear();
  by_state_.Reset(std::min<size_t>(pop_limit_, 256));

  // Most cubes are hopeless before any word is joined, and are never scored.
  float best_guess = -INFINITY;
  for (const Cube& cube : cubes_) best_guess = std::max(best_guess, Guess(cube));
  for (uint32_t c = 0; c < cubes_.size(); ++c) {
    if (Guess(cubes_[c]) < best_guess - beam_) continue;
    Candidate corner{{}, c, 0, {}, 0};
    std::ranges::transform(cubes_[c].cells, corner.tails.begin(), &Cell::begin);
    Push(corner);
  }

  const NodeId first = forest_.nodes.size();
  for (size_t pops = 0; pops < pop_limit_ && !heap_.empty(); ++pops) {
    std::ranges::pop_heap(heap_);
    const Candidate candidate = candidates_[-heap_.back().second];
    heap_.pop_back();
    if (candidate.node.score < best_ - beam_) break;
    Accept(candidate, first, merge);
    PushNeighbours(candidate);
  }
  cubes_.clear();
  std::ranges::stable_sort(std::span(forest_.nodes).subspan(first), std::greater{}, &Node::score);
  return {first, static_cast<NodeId>(forest_.nodes.size())};
}

float CubePruner::Guess(const Cube& cube) const {
  float guess = cube.rules[0].estimate;
  for (int k = 0; k < cube.arity; ++k) guess += forest_.nodes[cube.cells[k].begin].score;
  return guess;
}

void CubePruner::Push(Candidate candidate) {
  ++scored_;
  candidate.node = Combine(cubes_[candidate.cube].rules[candidate.rule], candidate.tails);
  best_ = std::max(best_, candidate.node.score);
  if (candidate.node.score < best_ - beam_) return;
  heap_.emplace_back(candidate.node.score, -std::ssize(candidates_));
  std::ranges::push_heap(heap_);
  candidates_.push_back(candidate);
}

// Axis 0 is the rule, and axis k the kth gap.
void CubePruner::PushNeighbours(const Candidate& candidate) {
  const Cube& cube = cubes_[candidate.cube];
  for (int axis = candidate.axis; axis <= cube.arity; ++axis) {
    Candidate next = candidate;
    next.axis = axis;
    if (axis == 0 ? ++next.rule < cube.rules.size()
                  : ++next.tails[axis - 1] < cube.cells[axis - 1].end)
      Push(next);
  }
}

void CubePruner::Accept(const Candidate& candidate, NodeId first, bool merge) {
  auto [id, is_new] = by_state_.Insert(merge ? first : candidate.node.state.hash());
  if (is_new) id = forest_.nodes.size(), forest_.nodes.push_back(candidate.node);
  Node& node = forest_.nodes[id];
  const Cube& cube = cubes_[candidate.cube];
  forest_.edges.push_back({cube.rules[candidate.rule].rule, cube.site, cube.arity, candidate.tails,
                           candidate.node.score, node.first_edge});
  node.first_edge = forest_.edges.size() - 1;
  node.score = std::max(node.score, candidate.node.score);
}

Node CubePruner::Combine(const ScoredRule& rule, const std::array<NodeId, kMaxArity>& tails) {
  Node node{{}, rule.score, 0};
  State& state = node.state;
  auto append = [&](Word word) {
    const float score = scorer_.Score(state.right, word);
    node.score += score;
    if (state.closed) return;
    node.estimate += score;
    state.left = state.left.Then(word);
    state.closed = state.left.size() == History::kCapacity;
  };

  for (const Word& symbol : rule.rule->target) {
    if (symbol >= 0) {
      append(symbol);
      continue;
    }
    const Node& tail = forest_.nodes[tails[kGap - symbol]];
    node.score += tail.score;
    if (&symbol == rule.rule->target.data()) {  // Nothing precedes it, so its scores stand.
      state = tail.state;
      node.estimate = tail.estimate;
      continue;
    }
    node.score -= tail.estimate;
    for (int i = tail.state.left.size() - 1; i >= 0; --i) append(tail.state.left.words[i]);
    if (tail.state.closed) state.right = tail.state.right;
  }
  return node;
}

}  // namespace redraft
