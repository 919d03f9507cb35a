#include "grammar/rule_scorer.hh"

#include <algorithm>
#include <bit>
#include <cmath>

namespace redraft {
namespace {

constexpr float kNeverLinked = 99;  // cdec's cost for a probability of zero.
constexpr float kRarelyUnlinked = 3;

float Log10(int n) {
  static const auto table = [] {
    std::array<float, 1024> logs{};
    for (size_t i = 1; i < logs.size(); ++i) logs[i] = std::log10(i);
    return logs;
  }();
  return n < std::ssize(table) ? table[std::max(n, 0)] : std::log10(n);
}

}  // namespace

RuleScorer::RuleScorer(const Lexicon& lexicon, const LookupTable& table, Grammar& grammar)
    : lexicon_(lexicon), table_(table), grammar_(grammar) {}

Rule RuleScorer::Score(const Pattern& pattern, const RuleCount& rule, const Tally& tally) {
  ReadTargetAndLinks(rule.instance);

  features_.clear();
  const Counts& counts = rule.counts;
  AddCounts(0, counts.total(), tally.extractions.total(), tally.occurrences.total(),
            counts[kPostEdits]);
  for (int scope = 0; scope < kScopes; ++scope) {
    if (const int origin = kDocument + scope; counts[origin])
      AddCounts(kCountFeatures * (1 + scope), counts[origin], tally.extractions[origin],
                tally.occurrences[origin], true);
  }
  Add(kDraftSupport, counts[kDraft] ? pattern.size() - pattern.gaps() : 0);
  Add(kArity + rule.instance.arity, 1);
  AddMaxLex(pattern);
  AddUnlinked(rule.instance);
  Add(kInversion, rule.instance.arity == 2 &&
                      rule.instance.target_gaps[0].first > rule.instance.target_gaps[1].first);

  postedits_.clear();
  for (int i = 0; i < rule.supporters; ++i) postedits_.push_back(table_.Sequence(rule.segments[i]));
  return {grammar_.Keep(target_), grammar_.Keep(links_), grammar_.Keep(features_),
          grammar_.Keep(postedits_), counts[kPostEdits] && !counts[kBitext]};
}

// A token knows only its first and last link. That recovers all but the inner links of a block
// that is three words wide on both sides.
void RuleScorer::ReadTargetAndLinks(const RuleInstance& instance) {
  target_.clear();
  links_.clear();
  const AlignedToken* tokens = instance.tokens;
  instance.ForEachTargetSymbol(
      [&](int j) {
        int nth = 0;
        for (unsigned bits = instance.footprint.bits; bits; bits &= bits - 1, ++nth) {
          const int i = std::countr_zero(bits);
          if (tokens[i].first == j - i || tokens[i].last == j - i || tokens[j].first == i - j ||
              tokens[j].last == i - j)
            links_.emplace_back(nth, target_.size());
        }
        target_.push_back(tokens[j].word);
      },
      [&](int k) { target_.push_back(kGap - k); });
}

void RuleScorer::AddCounts(int first_id, int count, int extractions, int occurrences,
                           bool supported) {
  Add(first_id + kCoherentP, Log10(occurrences) - Log10(count));
  Add(first_id + kCount, Log10(1 + count));
  Add(first_id + kSampleCount, Log10(1 + occurrences));
  Add(first_id + kSingletonF, extractions == 1);
  Add(first_id + kSingletonFE, count == 1);
  Add(first_id + kPostEditSupport, supported);
}

void RuleScorer::AddMaxLex(const Pattern& pattern) {
  const Words source = pattern.symbols();
  std::array<float, kMaxSymbols> cheapest{};
  for (size_t i = 0; i < source.size(); ++i)
    if (source[i] != kGap) cheapest[i] = Cost(source[i], kBoundary).backward;

  float forward = 0;
  for (Word word : target_) {
    if (word < 0) continue;
    float least = Cost(kBoundary, word).forward;
    for (size_t i = 0; i < source.size(); ++i) {
      if (source[i] == kGap) continue;
      const LexicalCost cost = Cost(source[i], word);
      least = std::min(least, cost.forward);
      cheapest[i] = std::min(cheapest[i], cost.backward);
    }
    forward += least;
  }
  float backward = 0;
  for (float cost : cheapest) backward += cost;
  Add(kMaxLexEGivenF, forward);
  Add(kMaxLexFGivenE, backward);
}

// An unlinked word costs -log10 p(NULL | word): little for an article, much for a verb.
void RuleScorer::AddUnlinked(const RuleInstance& instance) {
  float deletions = 0, deletion_cost = 0, insertions = 0, insertion_cost = 0;
  for (unsigned bits = instance.footprint.bits; bits; bits &= bits - 1) {
    const AlignedToken& token = instance.tokens[std::countr_zero(bits)];
    if (token.linked()) continue;
    ++deletions;
    deletion_cost += std::min(kRarelyUnlinked, Cost(token.word, kBoundary).forward);
  }
  instance.ForEachTargetSymbol(
      [&](int j) {
        const AlignedToken& token = instance.tokens[j];
        if (token.linked()) return;
        ++insertions;
        insertion_cost += std::min(kRarelyUnlinked, Cost(kBoundary, token.word).backward);
      },
      [](int) {});
  Add(kDeletions, deletions);
  Add(kDeletionCost, deletion_cost);
  Add(kInsertions, insertions);
  Add(kInsertionCost, insertion_cost);
}

void RuleScorer::Add(int id, float value) {
  if (value != 0) features_.push_back({id, value});
}

RuleScorer::LexicalCost RuleScorer::Cost(Word source, Word target) {
  auto [cost, is_new] = costs_.Insert(Hash(Hash(kEmptyHash, source), target));
  if (is_new) {
    cost = {kNeverLinked, kNeverLinked};
    if (const int count = lexicon_.Count(source, target); count > 0)
      cost = {Log10(lexicon_.Source(source).links) - Log10(count),
              Log10(lexicon_.Target(target).links) - Log10(count)};
  }
  return cost;
}

}  // namespace redraft
