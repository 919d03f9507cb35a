#include "grammar/bitext.hh"

#include <algorithm>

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
}

std::span<const uint32_t> Bitext::Positions(Words phrase) const {
  RequireWords(phrase);  // So a boundary stops every comparison.
  auto compare = [&](uint32_t position) {
    for (Word word : phrase)
      if (const Word other = tokens_[position++].word; other != word) return other <=> word;
    return std::strong_ordering::equal;
  };
  const auto begin =
      std::ranges::partition_point(suffixes_, [&](auto p) { return compare(p) < 0; });
  return {begin,
          std::partition_point(begin, suffixes_.end(), [&](auto p) { return compare(p) == 0; })};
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
