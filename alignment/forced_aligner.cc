#include "alignment/forced_aligner.hh"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "alignment/hmm.hh"
#include "alignment/likeness.hh"

namespace redraft {
namespace {

// The posteriors that a link needs.
constexpr double kLeastToStart = 0.15;  // Between two free words.
constexpr double kLeastForNewWords = 0.1;
constexpr double kLeastToGrow = 0.5;  // From a free word to a linked one.
constexpr double kLeastInPrefix = 0.3;

constexpr double kPartOfCompound = 0.1;  // p(source word | target word)

// The prior of a link.
constexpr double kDiagonalPull = 1.5;
constexpr double kAcrossZones = 0.02;
constexpr double kWordToPunctuation = 0.05;
constexpr double kAnchored = 1000;

// Beside vectors the counts are raised to this power. At full strength they would never let a
// familiar word take a new role, which is just what a correction gives it.
constexpr double kCountsBesideVectors = 0.5;

// p(word | given) by Witten-Bell, backing off to how many partners `word` has had.
double Emission(int count, Marginal word, Marginal given, double likeness, int64_t types) {
  const double novelty = given.types + 1;
  const double backoff = (word.types + 1.0) / (types + 10000) + likeness;
  return (count + novelty * backoff) / (given.links + novelty);
}

// With few links of its own, NULL would look like the likeliest partner of every new word.
Marginal Null(Marginal counted) { return {counted.links + 200, counted.types}; }

// What the two HMMs need of one pair.
class Emissions {
 public:
  // `full_size` is the length of the whole target, of which `target` may be just the start.
  Emissions(Words source, Words target, size_t full_size, const AlignmentHints& hints,
            const Lexicon& lexicon, const Vocabulary& vocabulary)
      : forward(target.size(), source.size()), backward(source.size(), target.size()) {
    const int n = source.size(), m = target.size();
    const int64_t types = lexicon.types();
    const bool has_vectors = !hints.affinities.empty();
    if (has_vectors && hints.affinities.size() != source.size() * target.size())
      throw std::invalid_argument("there must be an affinity for each pair of words");
    auto emission = [&](int count, Marginal word, Marginal given, double likeness) {
      const double probability = Emission(count, word, given, likeness, types);
      return has_vectors ? std::pow(probability, kCountsBesideVectors) : probability;
    };
    std::vector<Spelling> spellings;
    std::vector<Marginal> marginals;
    for (Word word : target) {
      spellings.emplace_back(vocabulary.Form(word));
      marginals.push_back(lexicon.Target(word));
      forward_null.push_back(emission(lexicon.Count(kBoundary, word), marginals.back(),
                                      Null(lexicon.Source(kBoundary)), 0));
    }
    for (int i = 0; i < n; ++i) {
      const Likeness likeness(source[i], lexicon, vocabulary);
      const Marginal marginal = lexicon.Source(source[i]);
      backward_null.push_back(emission(lexicon.Count(source[i], kBoundary), marginal,
                                       Null(lexicon.Target(kBoundary)), 0));
      for (int j = 0; j < m; ++j) {
        if (source[i] <= hints.last_class || target[j] <= hints.last_class) continue;
        double prior = std::exp(-kDiagonalPull * std::abs((i + 0.5) / n - (j + 0.5) / full_size));
        for (auto [a, b, c, d] : hints.zones)
          if ((a <= i && i < b) != (c <= j && j < d)) prior *= kAcrossZones;
        if (likeness.is_punctuation() != spellings[j].is_punctuation()) prior *= kWordToPunctuation;
        if (has_vectors) prior *= std::exp(hints.affinities[i * m + j]);
        const int count = lexicon.Count(source[i], target[j]);
        const double like = likeness(spellings[j]);
        forward[j][i] = prior * emission(count, marginals[j], marginal, like);
        backward[i][j] = prior * emission(count, marginal, marginals[j], like);
      }
    }
    for (auto [i, j] : hints.anchors) {
      std::fill_n(forward[j], n, 0);
      std::fill_n(backward[i], m, 0);
      forward[j][i] = backward[i][j] = kAnchored;
    }
  }

  Matrix forward;   // [target][source]: each target word picks a source word.
  Matrix backward;  // [source][target]
  std::vector<double> forward_null, backward_null;
};

}  // namespace

Alignment ForceAlign(Words source, Words target, const AlignmentHints& hints,
                     const Lexicon& lexicon, const Vocabulary& vocabulary) {
  const int n = source.size(), m = target.size();
  RequireLinks(hints.anchors, n, m);
  if (n == 0 || m == 0) return {};
  const Emissions emissions(source, target, m, hints, lexicon, vocabulary);
  const Matrix forward = LinkPosteriors(emissions.forward, emissions.forward_null);
  const Matrix backward = LinkPosteriors(emissions.backward, emissions.backward_null);

  std::vector<std::pair<double, Link>> candidates;
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < m; ++j)
      if (const double mean = (forward[j][i] + backward[i][j]) / 2; mean > 0.01)
        candidates.push_back({-mean, {i, j}});
  std::ranges::sort(candidates);

  Alignment links;
  std::vector<bool> source_free(n, true), target_free(m, true);
  auto link = [&](int i, int j) {
    links[{i, j}] = (forward[j][i] + backward[i][j]) / 2;
    source_free[i] = target_free[j] = false;
  };
  auto is_new = [](Marginal word) { return word.links <= 1; };

  // Competitive linking (Melamed 2000) settles the one-to-one links.
  for (auto [i, j] : hints.anchors) link(i, j);
  for (auto [cost, cell] : candidates) {
    const auto [i, j] = cell;
    const bool has_new_word =
        is_new(lexicon.Source(source[i])) || is_new(lexicon.Target(target[j]));
    if (source_free[i] && target_free[j] &&
        -cost >= (has_new_word ? kLeastForNewWords : kLeastToStart))
      link(i, j);
  }
  // Then a word left over may join its neighbour's partner: compounds and their parts.
  for (size_t before = 0; before != links.size();) {
    before = links.size();
    for (auto [cost, cell] : candidates) {
      const auto [i, j] = cell;
      const bool source_joins = source_free[i] && backward[i][j] >= kLeastToGrow &&
                                (links.contains({i - 1, j}) || links.contains({i + 1, j}));
      const bool target_joins = target_free[j] && forward[j][i] >= kLeastToGrow &&
                                (links.contains({i, j - 1}) || links.contains({i, j + 1}));
      if (source_joins || target_joins) link(i, j);
    }
  }
  return links;
}

Alignment AlignPrefix(Words source, Words prefix, const AlignmentHints& hints,
                      const Lexicon& lexicon, const Vocabulary& vocabulary) {
  const int n = source.size(), m = prefix.size();
  RequireLinks(hints.anchors, n, m);
  if (n == 0 || m == 0) return {};
  const Emissions emissions(source, prefix, std::max(n, m), hints, lexicon, vocabulary);
  const Matrix forward = LinkPosteriors(emissions.forward, emissions.forward_null, kOpenEnded);

  Alignment links;
  for (const Link& anchor : hints.anchors) links[anchor] = 1;
  for (int j = 0; j < m; ++j) {
    const int i = std::max_element(forward[j], forward[j] + n) - forward[j];
    if (forward[j][i] < kLeastInPrefix) continue;
    links[{i, j}] = forward[j][i];
    for (int beside : {i - 1, i + 1})
      if (0 <= beside && beside < n && emissions.backward[beside][j] >= kPartOfCompound)
        links[{beside, j}] = forward[j][i];
  }
  return links;
}

}  // namespace redraft
