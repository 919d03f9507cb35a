// Steers a search towards what the translators and the grammar would write, token by token.
//
// The model goes on from each token that it is steered to, so it inflects the rest to fit.
#pragma once

#include <map>
#include <optional>

#include "neural/guidance/neighbours.hh"
#include "neural/guidance/pieces.hh"
#include "neural/serving/search.hh"
#include "neural/serving/spellings.hh"

namespace redraft::neural {

// From a token's features to its reward, as rewards.py describes it.
struct Rewards {
  float operator()(std::span<const float> features) const;

  std::vector<int> conditions;  // Indices of features.
  std::vector<float> weights;   // A row of one for each feature, and a row more for each condition.
};

// For one sentence, and one thread at a time.
class Guide : public Steering {
 public:
  struct Evidence {
    std::vector<Corpus> corpora;
    Tokens standing;  // Put forward everywhere, since a word that stands alone follows no context.
    std::vector<Recent> readings;
    size_t source_length;  // In the target's tokens.
  };

  // The tokens that might come next, with the model's log-probabilities, and features for each.
  struct Candidates {
    std::vector<Scored> scored;
    std::vector<std::vector<float>> features;
  };

  // Without `rewards` it only guesses, and the model writes what it would.
  Guide(const Spellings& spellings, Evidence evidence, const Rewards* rewards);

  std::vector<Scored> Choices(const Tokens& path, const Node& node) override;
  // The longer the context that a text shares with the path, the more of it is guessed.
  Tokens Guess(const Tokens& path) override;

  Candidates Describe(const Tokens& path, const Node& node);

 private:
  using Neighbours = std::vector<Datastore::Neighbour>;

  std::vector<Scored> Steer(const Tokens& path, const Node& node);
  Neighbours FindNeighbours(const Node& node);
  Candidates Describe(const Tokens& path, const Node& node, const Neighbours& near) const;
  Tokens Suggestions(std::span<const Pieces::Match> matches, const Neighbours& near) const;

  const Spellings& spellings_;
  const Evidence evidence_;
  const Rewards* rewards_;
  const Pieces pieces_;
  std::optional<Datastore> datastore_;
  std::map<Tokens, std::vector<Scored>> choices_;
};

}  // namespace redraft::neural
