// Nearest-neighbour translation (Khandelwal et al. 2021), over a few post-edits.
//
// The model reads each post-edit once. Its state before each token is a key, under which we keep
// what the translator wrote and what the model had expected. Where the model is in a like state
// again, it is likely to make the same mistake. As in Dai et al. (2023), each sentence has a store
// of its own.
#pragma once

#include <array>

#include "native/flat_map.hh"
#include "neural/serving/tree.hh"

namespace redraft::neural {

// Of a post-edit by the model.
struct Reading {
  Reading(const Tokens& target, Tree& tree);

  struct Step {
    Token written;
    float surprisal;
    std::array<Scored, 8> expected;  // With their probabilities.
    float scale;                     // Of its key.
  };
  std::vector<Step> steps;
  std::vector<int16_t> keys;
  std::vector<double> sums, squares;  // Of the keys, for each dimension.
};

// A reading, and the number of newer post-edits.
using Recent = std::pair<std::shared_ptr<const Reading>, int>;

class Datastore {
 public:
  struct Neighbour {
    float cosine;
    const Reading::Step* step;
    float recency;
    std::array<float, 3> kernels;  // What it counts for, by each of three sharpnesses.
  };

  // Of one token. Their names are in features.py.
  struct Features {
    float nearest, best, recent, surprise, log_vote;
    std::array<float, 3> vote, residual, ratio;  // One for each sharpness of the kernel.
    float excess, rare_excess, recent_excess;
  };

  // There must be some `readings`, and they must outlive it.
  explicit Datastore(std::span<const Recent> readings);

  // How far its features count.
  float weight() const { return weight_; }
  // The nearest first.
  std::vector<Neighbour> Neighbours(std::span<const float> state) const;
  Features Describe(std::span<const Neighbour> neighbours, Token candidate) const;

 private:
  // How often a token was written, and how often the model would have written it.
  struct Counts {
    float written, expected, recently_written, recently_expected;
  };

  void Standardise(float* key) const;

  float weight_;
  std::vector<float> means_, factors_;                           // For each dimension.
  std::vector<std::pair<const Reading::Step*, float>> entries_;  // Each with its recency.
  Packed keys_;
  FlatMap<Counts> counts_;
};

}  // namespace redraft::neural
