#include "grammar/bitext_sample.hh"

#include "grammar/placement.hh"

namespace redraft {
namespace {

// Longer patterns are found among the occurrences of shorter ones, so the matcher keeps more of
// those than a sample needs.
constexpr size_t kSurplus = 3;

constexpr size_t kGappyShare = 4;  // Source sides with a nonterminal keep fewer rules.

constexpr size_t kWorthCaching = 16;  // Occurrences.

}  // namespace

std::vector<int> SampleOptions::Shapes(const Pattern& pattern) const {
  return rule_limit && pattern.gaps() ? std::vector<int>{kBare} : ShapesOf(pattern);
}

BitextSample::BitextSample(const Bitext& bitext, SampleOptions options)
    : options(options),
      matcher(bitext, kSurplus * options.sample_size, &bitext.matches),
      bitext_(bitext) {}

void BitextSample::Prepare(Words sentence) {
  RequireWords(sentence);
  Stopwatch stopwatch;
  const auto patterns = FindPatterns(sentence, std::array{&matcher}, options.max_gaps());
  work.match_seconds += stopwatch.Lap();
  for (const PlacedPattern& placed : patterns) TalliesOf(placed.pattern);
  work.extract_seconds += stopwatch.Lap();
}

const BitextTallies& BitextSample::TalliesOf(const Pattern& pattern) {
  auto [tallies, is_new] = index_.Insert(pattern.hash());
  if (is_new) tallies = counted_.emplace_back(Extract(pattern)).get();
  return *tallies;
}

// Frequent patterns cost the most, and they are the ones that come again.
Cache<BitextTallies>::Pointer BitextSample::Extract(const Pattern& pattern) {
  const auto& [sample_size, rule_limit, last_class, inner_gaps] = options;
  const uint64_t key = Hash(Hash(Hash(pattern.hash(), sample_size), rule_limit), last_class);
  if (auto cached = bitext_.tallies.Get(key)) return cached;

  const auto shapes = options.Shapes(pattern);
  const auto sample = bitext_.Sample(matcher.Find(pattern).occurrences, sample_size);
  work.occurrences += sample.size();
  Count(sample, shapes, last_class, scratch_);
  auto frozen = std::make_shared<BitextTallies>();
  size_t bytes = sizeof(BitextTallies);
  for (int shape : shapes) {
    const size_t share = shape == kBare && !pattern.gaps() ? 1 : kGappyShare;
    (*frozen)[shape] = scratch_[shape].Freeze((rule_limit + share - 1) / share);
    bytes += (*frozen)[shape].bytes();
  }
  if (sample.size() >= kWorthCaching) bitext_.tallies.Put(key, frozen, bytes);
  return frozen;
}

}  // namespace redraft
