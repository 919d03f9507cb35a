#include "grammar/matcher.hh"

namespace redraft {
namespace {

constexpr size_t kWorthCaching = 200;  // Occurrences scanned.

void Prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

// Looks for `word` after (step 1) or before (step -1) each occurrence: next to it or across a gap.
template <int kStep>
void Extend(std::span<const Occurrence> occurrences, Word word, bool across_gap,
            std::vector<Occurrence>& extended) {
  constexpr size_t kLookAhead = 12;
  constexpr int kCacheLine = 64;
  for (size_t i = 0; i < occurrences.size(); ++i) {
    if (i + kLookAhead < occurrences.size()) {
      const AlignedToken* ahead = occurrences[i + kLookAhead].begin;
      Prefetch(ahead);
      if (across_gap) Prefetch(reinterpret_cast<const char*>(ahead) + kStep * kCacheLine);
    }
    const Occurrence& base = occurrences[i];
    const int length = base.footprint.length();
    const AlignedToken* edge = kStep > 0 ? base.begin + length - 1 : base.begin;
    const int farthest = std::min(kMaxSpan - length, across_gap ? kMaxSpan : 1);
    for (int distance = 1; distance <= farthest; ++distance) {
      const Word found = edge[kStep * distance].word;
      if (found == kBoundary) break;
      if (found != word || (across_gap && distance == 1)) continue;
      Occurrence& longer = extended.emplace_back(base);
      if (kStep > 0) {
        longer.footprint = base.footprint.With(length - 1 + distance);
      } else {
        longer.begin -= distance;
        longer.footprint.bits = base.footprint.bits << distance | 1;
      }
    }
  }
}

}  // namespace

const Matches& Matcher::Find(const Pattern& pattern) {
  static const Matches kNone;
  if (const Matches* known = index_.Get(pattern.hash())) return *known;
  if (pattern.size() > 1 && Find(pattern.WithoutLast()).is_absent()) return kNone;
  const uint64_t key = Hash(pattern.hash(), limit_);
  auto matches = cache_ ? cache_->Get(key) : nullptr;
  if (!matches) {
    size_t scanned = 0;
    matches = std::make_shared<Matches>(Search(pattern, scanned));
    if (cache_ && scanned >= kWorthCaching)
      cache_->Put(key, matches, matches->occurrences.size() * sizeof(Occurrence));
  }
  return *(index_[pattern.hash()] = found_.emplace_back(matches).get());
}

Matches Matcher::Search(const Pattern& pattern, size_t& scanned) {
  if (auto matches = pattern.gaps() ? std::nullopt : corpus_.Find(pattern.symbols(), limit_)) {
    scanned = matches->occurrences.size();
    return std::move(*matches);
  }

  const Matches& prefix = Find(pattern.WithoutLast());
  const Matches& suffix = Find(pattern.WithoutFirst());
  auto merit = [](const Matches& m) { return std::pair(m.coverage, -std::ssize(m.occurrences)); };
  const bool from_prefix = merit(prefix) >= merit(suffix);

  scanned = (from_prefix ? prefix : suffix).occurrences.size();
  scratch_.clear();
  if (from_prefix) {
    Extend<1>(prefix.occurrences, pattern.symbols().back(), pattern.GapBeforeLast(), scratch_);
  } else {
    Extend<-1>(suffix.occurrences, pattern.symbols().front(), pattern.GapAfterFirst(), scratch_);
  }
  Matches matches{corpus_.Sample(scratch_, limit_), (from_prefix ? prefix : suffix).coverage};
  if (!scratch_.empty()) matches.coverage *= 1.0 * matches.occurrences.size() / scratch_.size();
  return matches;
}

}  // namespace redraft
