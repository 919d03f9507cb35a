#include "grammar/extractor.hh"

#include <algorithm>
#include <chrono>

#include "grammar/placement.hh"

namespace redraft {
namespace {

// Longer patterns are found among the occurrences of shorter ones, so matchers keep more of those
// than a sample needs.
constexpr size_t kBitextSurplus = 3;
constexpr size_t kLookupSurplus = 10;

constexpr size_t kGappyShare = 4;  // Source sides with a nonterminal keep fewer rules.

constexpr size_t kWorthCaching = 16;  // Occurrences.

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

class Extractor {
 public:
  Extractor(const Evidence& evidence, const ExtractionOptions& options, Grammar& grammar,
            ExtractionWork& work)
      : bitext_(evidence.bitext),
        options_(options),
        grammar_(grammar),
        work_(work),
        postedits_(evidence.postedits, evidence.scopes),
        draft_(evidence.draft ? *evidence.draft : no_draft_, {}),
        in_postedits_(postedits_, kLookupSurplus * options.lookup_limit),
        in_draft_(draft_, 0),
        in_bitext_(bitext_, kBitextSurplus * options.sample_size, &bitext_.matches),
        scorer_(evidence.lexicon, evidence.postedits, evidence.hints, grammar) {}

  void Run(Words sentence) {
    const std::array matchers{&in_bitext_, &in_postedits_, &in_draft_};
    const std::vector<PlacedPattern> patterns =
        FindPatterns(sentence, matchers, is_pruned() ? 1 : kMaxNonterminals);
    for (const PlacedPattern& placed : patterns) AddRules(placed);
  }

 private:
  // Pruning leaves two nonterminals only to sides like `X of X`. The other kinds take half of the
  // time and add next to nothing (compare Iglesias et al. 2009).
  bool is_pruned() const { return options_.rule_limit > 0; }

  void AddRules(const PlacedPattern& placed) {
    const Pattern& pattern = placed.pattern;
    auto sample = postedits_.Sample(in_postedits_.Find(pattern).occurrences, options_.lookup_limit);
    for (Occurrence occurrence : in_draft_.Find(pattern).occurrences)
      sample.emplace_back(occurrence).origins = 1 << kDraft;
    work_.match_seconds += stopwatch_.Lap();

    const auto shapes = is_pruned() && pattern.gaps() ? std::vector<int>{kBare} : ShapesOf(pattern);
    const auto from_bitext = CountBitext(pattern, shapes);
    Count(sample, shapes, options_.last_class, tallies_);
    work_.occurrences += sample.size();
    work_.extract_seconds += stopwatch_.Lap();

    for (int shape : shapes) {
      Tally& tally = tallies_[shape];
      tally.Merge((*from_bitext)[shape]);
      if (tally.rules.empty() || !AddSites(placed, shape, grammar_.sides.size(), grammar_))
        continue;
      rules_.clear();
      for (const RuleCount& rule : tally.rules)
        rules_.push_back(scorer_.Score(pattern, rule, tally));
      grammar_.sides.push_back(grammar_.Keep(rules_));
    }
    work_.score_seconds += stopwatch_.Lap();
  }

  // Frequent patterns cost the most, and they are the ones that come again.
  Cache<BitextTallies>::Pointer CountBitext(const Pattern& pattern, std::span<const int> shapes) {
    const auto& [sample_size, lookup_limit, rule_limit, last_class] = options_;
    const uint64_t key = Hash(Hash(Hash(pattern.hash(), sample_size), rule_limit), last_class);
    if (auto cached = bitext_.tallies.Get(key)) return cached;

    const auto sample = bitext_.Sample(in_bitext_.Find(pattern).occurrences, sample_size);
    work_.occurrences += sample.size();
    Count(sample, shapes, last_class, tallies_);
    auto frozen = std::make_shared<BitextTallies>();
    size_t bytes = sizeof(BitextTallies);
    for (int shape : shapes) {
      const size_t share = shape == kBare && !pattern.gaps() ? 1 : kGappyShare;
      (*frozen)[shape] = tallies_[shape].Freeze((rule_limit + share - 1) / share);
      bytes += (*frozen)[shape].bytes();
    }
    if (sample.size() >= kWorthCaching) bitext_.tallies.Put(key, frozen, bytes);
    return frozen;
  }

  const Bitext& bitext_;
  const ExtractionOptions& options_;
  Grammar& grammar_;
  ExtractionWork& work_;
  const LookupTable no_draft_;
  const LookupTable::View postedits_, draft_;
  Matcher in_postedits_, in_draft_, in_bitext_;
  RuleScorer scorer_;
  Stopwatch stopwatch_;
  Tallies tallies_;
  std::vector<Rule> rules_;
};

}  // namespace

Grammar ExtractGrammar(Words sentence, const Evidence& evidence, const ExtractionOptions& options,
                       ExtractionWork& work) {
  RequireWords(sentence);
  Grammar grammar(sentence.size());
  Extractor(evidence, options, grammar, work).Run(sentence);
  return grammar;
}

}  // namespace redraft
