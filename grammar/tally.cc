#include "grammar/tally.hh"

#include <algorithm>
#include <numeric>

namespace redraft {
namespace {

constexpr int kHopeless = 30;  // Times rarer than the commonest rule of its source side.

}  // namespace

void Tally::Reset(size_t expected) {
  occurrences = extractions = {};
  rules.clear();
  index_.Reset(expected);
}

void Tally::Add(const RuleInstance& instance, uint64_t target_key, const Occurrence& occurrence) {
  auto [at, is_new] = index_.Insert(target_key);
  if (is_new) at = rules.size(), rules.push_back({instance, target_key, {}, 0, {}});
  RuleCount& rule = rules[at];
  rule.counts.Add(occurrence.origins);
  extractions.Add(occurrence.origins);
  const bool is_postedit = occurrence.origins >> kPostEdits & 1;
  if (is_postedit && rule.supporters < std::ssize(rule.segments) &&
      (rule.supporters == 0 || rule.segments[rule.supporters - 1] != occurrence.segment))
    rule.segments[rule.supporters++] = occurrence.segment;
}

BitextTally Tally::Freeze(size_t rule_limit) {
  std::vector<int> order(rules.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return std::pair(-rules[i].counts[kBitext], i); });

  BitextTally frozen{occurrences[kBitext], extractions[kBitext], {}, {}};
  auto count = [&](size_t rank) { return rules[order[rank]].counts[kBitext]; };
  size_t kept = rule_limit ? std::min(rule_limit, rules.size()) : rules.size();
  while (rule_limit && kept && kHopeless * count(kept - 1) < count(0)) --kept;
  frozen.entries.reserve(rules.size());
  frozen.instances.reserve(kept);
  for (int i : order) {
    frozen.entries.push_back({rules[i].target_key, rules[i].counts[kBitext]});
    if (frozen.instances.size() < kept) frozen.instances.push_back(rules[i].instance);
  }
  return frozen;
}

void Tally::Merge(const BitextTally& bitext) {
  occurrences.by_origin[kBitext] = bitext.occurrences;
  extractions.by_origin[kBitext] = bitext.extractions;
  const size_t size = rules.empty() ? bitext.instances.size() : bitext.entries.size();
  for (size_t i = 0; i < size; ++i) {
    const auto [target_key, count] = bitext.entries[i];
    if (const uint32_t* at = index_.Find(target_key)) {
      rules[*at].counts.by_origin[kBitext] = count;
    } else if (i < bitext.instances.size()) {
      rules.push_back({bitext.instances[i], target_key, {}, 0, {}});
      rules.back().counts.by_origin[kBitext] = count;
    }
  }
}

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

}  // namespace redraft
