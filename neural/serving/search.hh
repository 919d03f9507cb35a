// Beam search that can be steered at each step, and that checks guesses in the same pass.
//
// A guess is a run of tokens that may come next (Leviathan et al. 2023). Where it is right, the
// search finds its next steps already in the tree. Where it is wrong, only a little time is lost.
#pragma once

#include "neural/serving/tree.hh"

namespace redraft::neural {

// Leaves the model to itself. Subclasses have it write otherwise, or sooner.
class Steering {
 public:
  virtual ~Steering() = default;

  // The tokens that may follow a path, and the score of each.
  virtual std::vector<Scored> Choices(const Tokens&, const Node& node) { return node.likeliest(); }
  // A run of tokens that may well follow a path.
  virtual Tokens Guess(const Tokens&) { return {}; }
  // Whether a path that leads the beam may go on alone.
  virtual bool IsDecided(const Tokens&) { return false; }
  // The whole rest of a translation, if that is known without the model.
  virtual Tokens Ending(const Tokens&) { return {}; }
};

struct Beam {
  size_t width;   // The most hypotheses that are kept. One is greedy search.
  double margin;  // In nats. One that is further behind the best is dropped.

  // The best translation that starts with `prefix`. It lacks `end` if it ran past `limit`.
  // A hypothesis that ends takes its place in the beam with it.
  Tokens Search(Tree& tree, Steering& steering, Token end, size_t limit,
                const Tokens& prefix) const;
};

}  // namespace redraft::neural
