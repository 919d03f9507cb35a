#include "grammar/extractor.hh"

#include "grammar/placement.hh"

namespace redraft {
namespace {

// Longer patterns are found among the occurrences of shorter ones, so the matcher keeps more of
// those than L needs.
constexpr size_t kSurplus = 10;

class Extractor {
 public:
  Extractor(const Evidence& evidence, size_t lookup_limit, Grammar& grammar)
      : bitext_(evidence.bitext),
        lookup_limit_(lookup_limit),
        grammar_(grammar),
        postedits_(evidence.postedits, evidence.scopes),
        draft_(evidence.draft ? *evidence.draft : no_draft_, {}),
        in_postedits_(postedits_, kSurplus * lookup_limit),
        in_draft_(draft_, 0),
        scorer_(evidence.lexicon, evidence.postedits, grammar) {}

  void Run(Words sentence) {
    const std::array matchers{&bitext_.matcher, &in_postedits_, &in_draft_};
    for (const PlacedPattern& placed : FindPatterns(sentence, matchers, bitext_.options.max_gaps()))
      AddRules(placed);
  }

 private:
  void AddRules(const PlacedPattern& placed) {
    const Pattern& pattern = placed.pattern;
    ExtractionWork& work = bitext_.work;
    auto sample = postedits_.Sample(in_postedits_.Find(pattern).occurrences, lookup_limit_);
    for (Occurrence occurrence : in_draft_.Find(pattern).occurrences)
      sample.emplace_back(occurrence).origins = 1 << kDraft;
    work.match_seconds += stopwatch_.Lap();

    const auto shapes = bitext_.options.Shapes(pattern);
    const BitextTallies& from_bitext = bitext_.TalliesOf(pattern);
    Count(sample, shapes, bitext_.options.last_class, tallies_);
    work.occurrences += sample.size();
    work.extract_seconds += stopwatch_.Lap();

    for (int shape : shapes) {
      Tally& tally = tallies_[shape];
      tally.Merge(from_bitext[shape]);
      if (tally.rules.empty() || !AddSites(placed, shape, grammar_.sides.size(), grammar_))
        continue;
      rules_.clear();
      for (const RuleCount& rule : tally.rules)
        rules_.push_back(scorer_.Score(pattern, rule, tally));
      grammar_.sides.push_back(grammar_.Keep(rules_));
    }
    work.score_seconds += stopwatch_.Lap();
  }

  BitextSample& bitext_;
  const size_t lookup_limit_;
  Grammar& grammar_;
  const LookupTable no_draft_;
  const LookupTable::View postedits_, draft_;
  Matcher in_postedits_, in_draft_;
  RuleScorer scorer_;
  Stopwatch stopwatch_;
  Tallies tallies_;
  std::vector<Rule> rules_;
};

}  // namespace

Grammar ExtractGrammar(Words sentence, const Evidence& evidence, size_t lookup_limit) {
  RequireWords(sentence);
  Grammar grammar(sentence.size());
  Extractor(evidence, lookup_limit, grammar).Run(sentence);
  return grammar;
}

}  // namespace redraft
