#include "grammar/bitext.hh"

#include <algorithm>
#include <utility>

namespace redraft {
namespace {

template <class T, class Convert>
std::vector<Occurrence> EvenlySpaced(std::span<const T> items, size_t limit, Convert convert) {
  const size_t size = limit ? std::min(limit, items.size()) : items.size();
  const double step = static_cast<double>(items.size()) / std::max<size_t>(size, 1);
  std::vector<Occurrence> sample(size);
  for (size_t i = 0; i < size; ++i)
    sample[i] = convert(items[static_cast<size_t>((i + 0.5) * step)]);
  return sample;
}

}  // namespace

Bitext::Bitext(std::span<const AlignedToken> tokens, std::span<const uint32_t> suffixes)
    : tokens_(tokens), suffixes_(suffixes) {
  Require(!tokens.empty() && tokens.front().word == kBoundary && tokens.back().word == kBoundary &&
              suffixes.size() < tokens.size(),
          "the bitext's arrays do not fit together");
  if (suffixes.empty()) return;
  Require(suffixes.back() < tokens.size(), "the bitext's arrays do not fit together");
  // Beyond so many, a word is looked up each time.
  const size_t words = std::min<size_t>(tokens[suffixes.back()].word + size_t{1}, tokens.size());
  firsts_ = std::vector<std::atomic<uint32_t>>(words);
}

size_t Bitext::First(size_t word) const {
  const bool has_slot = word < firsts_.size();
  if (const size_t known = has_slot ? firsts_[word].load(std::memory_order_relaxed) : 0)
    return known - 1;
  const auto is_before = [&](uint32_t at) { return std::cmp_less(tokens_[at].word, word); };
  const size_t first = std::ranges::partition_point(suffixes_, is_before) - suffixes_.begin();
  if (has_slot) firsts_[word].store(first + 1, std::memory_order_relaxed);
  return first;
}

std::span<const uint32_t> Bitext::Positions(Words phrase) const {
  RequireWords(phrase);  // So a boundary stops every comparison.
  auto compare = [&](uint32_t position) {
    for (Word word : phrase)
      if (const Word other = tokens_[position++].word; other != word) return other < word ? -1 : 1;
    return 0;
  };
  if (phrase.empty()) return suffixes_;
  const size_t first = First(phrase[0]);
  const auto run = suffixes_.subspan(first, First(phrase[0] + size_t{1}) - first);
  if (phrase.size() == 1) return run;
  const auto [begin, end] = std::ranges::equal_range(run, 0, {}, compare);
  return {begin, end};
}

std::optional<Matches> Bitext::Find(Words phrase, size_t limit) const {
  const auto positions = Positions(phrase);
  const Footprint footprint{static_cast<uint16_t>((1 << phrase.size()) - 1)};
  Matches found{EvenlySpaced(positions, limit, [&](uint32_t position) {
    return Occurrence{&tokens_[position], 0, footprint, 1 << kBitext};
  })};
  if (!positions.empty()) found.coverage = 1.0 * found.occurrences.size() / positions.size();
  return found;
}

std::vector<Occurrence> Bitext::Sample(std::span<const Occurrence> occurrences,
                                       size_t limit) const {
  return EvenlySpaced(occurrences, limit, std::identity{});
}

}  // namespace redraft
