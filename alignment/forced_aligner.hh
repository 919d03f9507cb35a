// Aligns one new sentence pair, deterministically and in a fraction of a millisecond.
//
// Two HMMs, one for each direction, read their emissions from the lexicon. Smoothing leaves each
// word some mass for partners that it has never had, so new terms are linked by spelling, by
// position, and because the known words are taken. Where a multilingual encoder has read the pair,
// its opinion is multiplied in, and new terms are linked by their meaning.
#pragma once

#include <array>
#include <map>
#include <span>

#include "alignment/lexicon.hh"
#include "native/vocabulary.hh"

namespace redraft {

struct AlignmentHints {
  Links anchors;    // Known links. Their words get no others.
  Word last_class;  // Words up to this id are class tokens, which only an anchor can link.
  // Source begin and end, target begin and end, of phrases inside the same pair of tags.
  std::vector<std::array<int, 4>> zones;
  // For each source word and then each target word: the log of how much likelier their link is
  // than no link, by their vectors. Empty if there are no vectors.
  std::span<const float> affinities;
};

// Each link, with the mean of its two posterior probabilities.
using Alignment = std::map<Link, double>;

Alignment ForceAlign(Words source, Words target, const AlignmentHints& hints,
                     const Lexicon& lexicon, const Vocabulary& vocabulary);

// For the start of a translation, which leaves most source words without a link.
Alignment AlignPrefix(Words source, Words prefix, const AlignmentHints& hints,
                      const Lexicon& lexicon, const Vocabulary& vocabulary);

}  // namespace redraft
