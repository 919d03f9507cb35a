#include "grammar/extractor.hh"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "grammar/placement.hh"

namespace redraft {
namespace {

// Longer patterns are found among the occurrences of shorter ones, so matchers keep more of those
// than a sample needs.
const size_t kBitextSurplus = getenv("SURPLUS") ? atoi(getenv("SURPLUS")) : 4;
constexpr size_t kLookupSurplus = 10;

class Stopwatch {
 public:
  // Seconds since the last lap.
  double Lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

using Tallies = std::array<Tally, kShapes>;

void Count(std::span<const Occurrence> sample, std::span<const int> shapes, Word last_class,
           Tallies& tallies) {
  Counts occurrences;
  for (int shape : shapes) tallies[shape].Reset(sample.size());
  for (const Occurrence& occurrence : sample) {
    occurrences.Add(occurrence.origins);
    const Core core(occurrence, last_class);
    if (!core.viable()) continue;
    for (int shape : shapes)
      if (const auto instance = core.Extract(shape))
        if (const auto key = core.TargetKey(*instance))
          tallies[shape].Add(*instance, *key, occurrence);
  }
  for (int shape : shapes) tallies[shape].occurrences = occurrences;
}

// Keeps every rule from a post-edit or draft, and the bitext's most frequent.
void Prune(std::vector<RuleCount>& rules, size_t limit) {
  const auto from_bitext = std::ranges::partition_point(
      rules, [](const RuleCount& rule) { return rule.counts[kBitext] < rule.counts.total(); });
  if (!limit || static_cast<size_t>(rules.end() - from_bitext) <= limit) return;
  std::ranges::stable_sort(from_bitext, rules.end(), std::greater{},
                           [](const RuleCount& rule) { return rule.counts[kBitext]; });
  rules.erase(from_bitext + limit, rules.end());
}

}  // namespace

Grammar ExtractGrammar(Words sentence, const Evidence& evidence, const ExtractionOptions& options,
                       ExtractionWork& work) {
  RequireWords(sentence);
  Grammar grammar(sentence.size());
  Stopwatch stopwatch;

  const LookupTable no_draft;
  const LookupTable::View postedits(evidence.postedits, evidence.scopes);
  const LookupTable::View draft(evidence.draft ? *evidence.draft : no_draft, {});
  // Post-edits come first, so that a rule takes its links from the newest.
  std::array matchers{Matcher(postedits, kLookupSurplus * options.lookup_limit), Matcher(draft, 0),
                      Matcher(evidence.bitext, kBitextSurplus * options.sample_size)};
  auto& [in_postedits, in_draft, in_bitext] = matchers;
  const std::vector<PlacedPattern> patterns = FindPatterns(sentence, matchers);

  RuleScorer scorer(evidence.lexicon, evidence.postedits, evidence.hints, grammar);
  Tallies tallies;
  std::vector<int> shapes;
  std::vector<Rule> rules;
  for (const PlacedPattern& placed : patterns) {
    const Pattern& pattern = placed.pattern;
    auto sample = postedits.Sample(in_postedits.Find(pattern).occurrences, options.lookup_limit);
    for (Occurrence occurrence : in_draft.Find(pattern).occurrences)
      sample.emplace_back(occurrence).origins = 1 << kDraft;
    std::ranges::copy(
        evidence.bitext.Sample(in_bitext.Find(pattern).occurrences, options.sample_size),
        std::back_inserter(sample));
    work.occurrences += sample.size();
    work.match_seconds += stopwatch.Lap();

    shapes.clear();
    for (int shape = kBare; shape < kShapes; ++shape)
      if (Allows(placed, shape, grammar.length)) shapes.push_back(shape);
    Count(sample, shapes, options.last_class, tallies);
    work.extract_seconds += stopwatch.Lap();

    for (int shape : shapes) {
      Tally& tally = tallies[shape];
      if (tally.rules.empty()) continue;
      Prune(tally.rules, options.rule_limit);
      rules.clear();
      for (const RuleCount& rule : tally.rules) rules.push_back(scorer.Score(pattern, rule, tally));
      AddSites(placed, shape, grammar.sides.size(), grammar);
      grammar.sides.push_back(grammar.Keep(rules));
    }
    work.score_seconds += stopwatch.Lap();
  }
  grammar.extracted_sites = grammar.sites.size();
  return grammar;
}

}  // namespace redraft
