#include "neural/guidance/guide.hh"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace redraft::neural {
namespace {

constexpr size_t kLikeliest = 10;  // Candidates that the model puts forward,
constexpr size_t kSuggested = 6;   // that the texts add,
constexpr size_t kNearest = 3;     // and that the neighbours add.
// In nats. In doubt the model has its way, since it goes on best from its own words.
constexpr float kBenefit = 0.3f;
constexpr float kSure = -0.2f, kFar = 0.5f;  // A log-probability, and a cosine.
constexpr float kLeastLogProb = -30;

// What a token is in itself. Their names are in features.py.
struct OwnFeatures {
  float log_prob, behind, entropy, end, end_early, word_start, repeats, repeats_bigram;
};

template <class Features>
void Append(std::vector<float>& row, const Features& features, float weight = 1) {
  for (float value : std::bit_cast<std::array<float, sizeof features / sizeof(float)>>(features)) {
    row.push_back(weight * value);
  }
}

bool RepeatsBigram(const Tokens& path, Token token) {
  for (size_t n = 1; n < path.size(); ++n) {
    if (path[n] == token && path[n - 1] == path.back()) return true;
  }
  return false;
}

}  // namespace

float Rewards::operator()(std::span<const float> features) const {
  if (weights.size() != (1 + conditions.size()) * features.size()) {
    throw std::invalid_argument("the rewards are those of other features");
  }
  const int size = static_cast<int>(features.size());
  const float* row = weights.data();
  float reward = kernels().dot(features.data(), row, size);
  for (int condition : conditions) {
    reward += features[condition] * kernels().dot(features.data(), row += size, size);
  }
  return reward;
}

Guide::Guide(const Spellings& spellings, Evidence evidence, const Rewards* rewards)
    : spellings_(spellings),
      evidence_(std::move(evidence)),
      rewards_(rewards),
      pieces_(evidence_.corpora) {}

std::vector<Scored> Guide::Choices(const Tokens& path, const Node& node) {
  if (!rewards_) return node.likeliest();
  if (!choices_.contains(path)) choices_.emplace(path, Steer(path, node));
  return choices_[path];
}

Tokens Guide::Guess(const Tokens& path) {
  const std::vector<Pieces::Match> matches = pieces_.Matches(path);
  return matches.empty() ? Tokens() : pieces_.Run(matches.front(), matches.front().context);
}

Guide::Candidates Guide::Describe(const Tokens& path, const Node& node) {
  return Describe(path, node, FindNeighbours(node));
}

std::vector<Scored> Guide::Steer(const Tokens& path, const Node& node) {
  const Neighbours near = FindNeighbours(node);
  const Scored own = node.likeliest().front();
  // At half of all steps the model is sure and no neighbour objects. Guidance seldom would.
  if (!near.empty() && own.score > kSure &&
      (near.front().step->written == own.token || near.front().cosine < kFar)) {
    return node.likeliest();
  }
  auto [scored, features] = Describe(path, node, near);
  for (size_t n = 0; n < scored.size(); ++n) scored[n].score += (*rewards_)(features[n]);
  scored.front().score += kBenefit;
  Normalise(scored);
  return scored;
}

Guide::Neighbours Guide::FindNeighbours(const Node& node) {
  if (evidence_.readings.empty()) return {};
  if (!datastore_) datastore_.emplace(evidence_.readings);
  return datastore_->Neighbours(node.state());
}

Guide::Candidates Guide::Describe(const Tokens& path, const Node& node,
                                  const Neighbours& near) const {
  std::vector<Scored> scored = node.likeliest();
  scored.resize(std::min(scored.size(), kLikeliest));
  const float best = scored.front().score;
  float entropy = 0;
  for (Scored each : scored) entropy -= std::exp(each.score) * each.score;

  const std::vector<Pieces::Match> matches = pieces_.Matches(path);
  Tokens more = Suggestions(matches, near);
  for (Scored each : scored) std::erase(more, each.token);
  for (Scored each : node.LogProbs(more)) scored.push_back(each);

  const std::vector<Pieces::Features> by_corpus = pieces_.Describe(path, matches, TokensOf(scored));
  const float unwritten =
      std::max(0.f, 1 - static_cast<float>(path.size()) / evidence_.source_length);
  std::vector<std::vector<float>> features(scored.size());
  for (size_t n = 0, corpora = evidence_.corpora.size(); n < scored.size(); ++n) {
    const Token token = scored[n].token;
    const float log_prob = std::max(scored[n].score, kLeastLogProb);
    const float ends = token == spellings_.end;
    const OwnFeatures own{
        .log_prob = log_prob / 5,
        .behind = std::max(log_prob - best, -3.f) / 3,
        .entropy = entropy,
        .end = ends,
        .end_early = ends * unwritten,
        .word_start = static_cast<float>(spellings_.StartsWord(token)),
        .repeats = std::min(static_cast<float>(std::ranges::count(path, token)), 3.f),
        .repeats_bigram = static_cast<float>(RepeatsBigram(path, token)),
    };
    features[n].reserve((sizeof own + corpora * sizeof by_corpus[0] + sizeof(Datastore::Features)) /
                        sizeof(float));
    Append(features[n], own);
    for (size_t c = 0; c < corpora; ++c) Append(features[n], by_corpus[n * corpora + c]);
    if (near.empty()) {
      Append(features[n], Datastore::Features{});
    } else {
      Append(features[n], datastore_->Describe(near, token), datastore_->weight());
    }
  }
  return {std::move(scored), std::move(features)};
}

// What the texts and the neighbours would have next, in the order of the tokens.
Tokens Guide::Suggestions(std::span<const Pieces::Match> matches, const Neighbours& near) const {
  std::set<Token> tokens;
  for (size_t n = 0; n < matches.size() && tokens.size() < kSuggested; ++n) {
    tokens.insert(pieces_.Run(matches[n], 1).front());
  }
  for (size_t n = 0; n < std::min(kNearest, near.size()); ++n) tokens.insert(near[n].step->written);
  tokens.insert(evidence_.standing.begin(), evidence_.standing.end());
  return {tokens.begin(), tokens.end()};
}

}  // namespace redraft::neural
