#include "decoder/decoder.hh"

#include "decoder/kbest.hh"

namespace redraft {
namespace {

// Appends the words, links, rules and rule features of a node's derivation.
void Unfold(NodeId node, int rank, KBest& kbest, const Grammar& grammar, Derivation& derivation) {
  const KBest::Item item = *kbest.Get(node, rank);
  if (!item.edge) return;
  const Rule& rule = *item.edge->rule;
  for (auto [id, value] : rule.features) derivation.features[id] += value;

  const bool is_glue = item.edge->site == kNoId;
  std::vector<int> positions;  // Of each target symbol; kNoId for a gap.
  for (Word symbol : rule.target) {
    if (!is_glue) positions.push_back(symbol < 0 ? kNoId : derivation.words.size());
    if (symbol > 0) derivation.words.push_back(symbol);
    if (const int k = kGap - symbol; symbol < 0)
      Unfold(item.edge->tails[k], item.ranks[k], kbest, grammar, derivation);
  }
  if (is_glue) return;

  const Site& site = grammar.sites[item.edge->site];
  const std::vector<int> terminals = site.Terminals();
  for (auto [i, j] : rule.links)
    if (positions[j] != kNoId) derivation.links.emplace_back(terminals[i], positions[j]);
  std::erase(positions, kNoId);
  const int index = &rule - grammar.sides[site.side].data();
  derivation.rules.push_back(
      {static_cast<int>(site.side), index, item.edge->site, std::move(positions)});
}

void AddNgramFeatures(History history, const NgramScorer& scorer, Derivation& derivation) {
  auto add = [&](int id, float value) { derivation.features[id] += value; };
  for (Word word : derivation.words) {
    scorer.Features(history, word, add);
    history = history.Then(word);
  }
  scorer.Features(history, kBoundary, add);
}

}  // namespace

Decoding Decode(const Grammar& grammar, std::span<const float> weights, const StaticModel& model,
                Caches caches, const SearchOptions& options, int k) {
  Decoding decoding;
  NgramScorer scorer(model, caches, weights);
  const Forest forest = Search(grammar, weights, scorer, options, decoding.scored);
  KBest kbest(forest);
  for (int rank = 0; rank < k; ++rank) {
    const KBest::Item* item = kbest.Get(forest.goal, rank);
    if (!item) break;
    Derivation& derivation = decoding.derivations.emplace_back();
    derivation.score = item->score;
    derivation.features.resize(weights.size());
    Unfold(forest.goal, rank, kbest, grammar, derivation);
    AddNgramFeatures(options.history, scorer, derivation);
  }
  return decoding;
}

}  // namespace redraft
