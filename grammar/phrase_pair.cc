#include "grammar/phrase_pair.hh"

#include <algorithm>
#include <bit>

namespace redraft {
namespace {

// The span of all tokens linked to a range, on either side.
Range Project(const AlignedToken* tokens, Range range) {
  Range image{INT16_MAX, INT16_MIN};
  for (int i = range.first; i <= range.last; ++i) {
    image.first = std::min(image.first, i + tokens[i].first);
    image.last = std::max(image.last, i + tokens[i].last);
  }
  return image;
}

// The smallest phrase pair around `source` that grows only at the ends in `shape`.
std::optional<PhrasePair> Close(const AlignedToken* tokens, Range source, int shape) {
  if (!tokens[source.first].linked() || !tokens[source.last].linked()) return std::nullopt;
  while (source.size() <= kMaxSpan) {
    const Range target = Project(tokens, source);
    if (target.size() > kMaxSpan) break;
    const Range back = Project(tokens, target);
    if (back == source) return PhrasePair{source, target};
    if (back.first < source.first && !(shape & kLeading)) break;
    if (back.last > source.last && !(shape & kTrailing)) break;
    source = back;
  }
  return std::nullopt;
}

}  // namespace

Core::Core(const Occurrence& occurrence, Word last_class) : last_class_(last_class) {
  inner_.tokens = occurrence.begin;
  inner_.footprint = occurrence.footprint;
  for (unsigned bits = occurrence.footprint.bits; bits; bits &= bits - 1) {
    const AlignedToken& token = occurrence.begin[std::countr_zero(bits)];
    if (token.linked()) {
      viable_ = true;
    } else if (token.word <= last_class) {
      viable_ = false;
      return;
    }
  }
  occurrence.footprint.ForEachGap([&](int first, int last) {
    const auto gap = viable_ ? Close(occurrence.begin, {first, last}, kBare) : std::nullopt;
    if (gap) inner_.target_gaps[inner_.arity++] = gap->target;
    viable_ = gap.has_value();
  });
}

std::optional<RuleInstance> Core::Extract(int shape) const {
  const AlignedToken* tokens = inner_.tokens;
  const int length = inner_.footprint.length();
  const bool leads = shape & kLeading, trails = shape & kTrailing;

  // The edge gaps and the whole phrase force each other to grow until all three are consistent.
  std::optional<PhrasePair> leading, trailing, whole;
  for (Range source{-leads, length - 1 + trails};; source = whole->source) {
    if (leads) {
      if (!(leading = Close(tokens, {source.first, -1}, kLeading))) return std::nullopt;
      source.first = leading->source.first;
    }
    if (trails) {
      if (!(trailing = Close(tokens, {length, source.last}, kTrailing))) return std::nullopt;
      source.last = trailing->source.last;
    }
    if (!(whole = Close(tokens, source, shape))) return std::nullopt;
    if (whole->source == source) break;
  }

  RuleInstance instance{tokens, inner_.footprint, whole->target, 0, {}};
  if (leads) instance.target_gaps[instance.arity++] = leading->target;
  for (int k = 0; k < inner_.arity; ++k)
    instance.target_gaps[instance.arity++] = inner_.target_gaps[k];
  if (trails) instance.target_gaps[instance.arity++] = trailing->target;
  return instance;
}

std::optional<uint64_t> Core::TargetKey(const RuleInstance& instance) const {
  uint64_t key = kEmptyHash;
  bool invents = false;
  instance.ForEachTargetSymbol(
      [&](int j) {
        const AlignedToken& token = instance.tokens[j];
        key = Hash(key, token.word);
        if (token.word > last_class_) return;
        // Which of the source's class tokens it copies is part of the rule.
        invents |= !token.linked();
        if (token.linked())
          key = Hash(key, std::popcount<uint16_t>(instance.footprint.bits >> (j + token.first)));
      },
      [&](int k) { key = Hash(key, kGap - k); });
  return invents ? std::nullopt : std::optional(key);
}

}  // namespace redraft
