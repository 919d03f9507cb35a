#include "alignment/lexicon.hh"

#include <algorithm>

namespace redraft {
namespace {

uint64_t Key(Word word) { return Hash(kEmptyHash, word); }
uint64_t Key(Word source, Word target) { return Hash(Key(source), target); }

}  // namespace

Lexicon::Lexicon(LinkCounts bitext) : bitext_(bitext) {
  Require(bitext.row_starts.size() == bitext.source_marginals.size() + 1 &&
              bitext.row_starts.back() == std::ssize(bitext.targets) &&
              bitext.targets.size() == bitext.counts.size(),
          "the lexicon's arrays do not fit together");
}

int Lexicon::Count(Word source, Word target) const {
  int count = BitextCount(source, target);
  for (size_t n = 0; n < layers(); ++n) count += Layer(n).counts_.Get(Key(source, target));
  return count;
}

int64_t Lexicon::types() const {
  int64_t types = std::ssize(bitext_.targets);
  for (size_t n = 0; n < layers(); ++n) types += Layer(n).new_types_;
  return types;
}

std::vector<Lexicon::Translation> Lexicon::Translations(Word source, float least) const {
  std::vector<Translation> translations;
  for (auto [i, end] = Row(source); i < end; ++i) {
    const float links = bitext_.source_marginals[source].links;
    if (bitext_.counts[i] >= least * links && bitext_.targets[i] != kBoundary)
      translations.push_back({bitext_.targets[i], bitext_.counts[i] / links});
  }
  return translations;
}

Marginal Lexicon::Sum(std::span<const Marginal> bitext, FlatMap<Marginal> Lexicon::* side,
                      Word word) const {
  Marginal sum = static_cast<size_t>(word) < bitext.size() ? bitext[word] : Marginal{};
  for (size_t n = 0; n < layers(); ++n) {
    const Marginal more = (Layer(n).*side).Get(Key(word));
    sum = {sum.links + more.links, sum.types + more.types};
  }
  return sum;
}

std::pair<int64_t, int64_t> Lexicon::Row(Word source) const {
  if (static_cast<size_t>(source) >= bitext_.source_marginals.size()) return {0, 0};
  return {bitext_.row_starts[source], bitext_.row_starts[source + 1]};
}

int Lexicon::BitextCount(Word source, Word target) const {
  const auto [begin, end] = Row(source);
  const Words row = bitext_.targets.subspan(begin, end - begin);
  const auto found = std::ranges::lower_bound(row, target);
  return found != row.end() && *found == target ? bitext_.counts[begin + (found - row.begin())] : 0;
}

void Lexicon::Update(Words source, Words target, const Links& links, int change) {
  RequireWords(source);
  RequireWords(target);
  RequireLinks(links, source.size(), target.size());
  std::vector<bool> source_linked(source.size()), target_linked(target.size());
  for (auto [i, j] : links) {
    Update(source[i], target[j], change);
    source_linked[i] = target_linked[j] = true;
  }
  for (size_t i = 0; i < source.size(); ++i)
    if (!source_linked[i]) Update(source[i], kBoundary, change);
  for (size_t j = 0; j < target.size(); ++j)
    if (!target_linked[j]) Update(kBoundary, target[j], change);
}

void Lexicon::Update(Word source, Word target, int change) {
  const int count = counts_[Key(source, target)] += change;
  if (count == 0) counts_.Erase(Key(source, target));
  const bool came_or_went = count == 0 || count == change;
  const int types = came_or_went && !BitextCount(source, target) ? change : 0;
  new_types_ += types;
  for (Marginal* marginal : {&sources_[Key(source)], &targets_[Key(target)]}) {
    marginal->links += change;
    marginal->types += types;
  }
}

}  // namespace redraft
