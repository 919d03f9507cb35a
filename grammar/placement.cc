#include "grammar/placement.hh"

#include <algorithm>
#include <bit>

#include "grammar/phrase_pair.hh"

namespace redraft {
namespace {

class PatternSearch {
 public:
  PatternSearch(Words sentence, std::span<Matcher* const> matchers, int max_gaps)
      : sentence_(sentence), matchers_(matchers), max_gaps_(max_gaps) {}

  // Records a pattern and all that extend it to the right, unless it occurs nowhere.
  void Visit(const Pattern& pattern, Placement placement) {
    auto [index, is_new] = index_.Insert(pattern.hash());
    if (is_new) {
      auto occurs = [&](Matcher* matcher) { return !matcher->Find(pattern).occurrences.empty(); };
      index = std::ranges::any_of(matchers_, occurs) ? std::ssize(found) : kAbsent;
      if (index != kAbsent) found.push_back({pattern, {}});
    }
    if (index == kAbsent) return;
    found[index].placements.push_back(placement);

    const auto [begin, footprint] = placement;
    const int room = std::min<int>(kMaxSpan, sentence_.size() - begin);
    const int next = footprint.length();
    if (pattern.size() < kMaxSymbols && next < room)
      Visit(pattern.With(sentence_[begin + next]), {begin, footprint.With(next)});
    if (pattern.size() + 2 <= kMaxSymbols && pattern.gaps() < max_gaps_)
      for (int offset = next + 1; offset < room; ++offset)
        Visit(pattern.With(kGap).With(sentence_[begin + offset]), {begin, footprint.With(offset)});
  }

  std::vector<PlacedPattern> found;

 private:
  static constexpr int kAbsent = -1;
  Words sentence_;
  std::span<Matcher* const> matchers_;
  int max_gaps_;
  FlatMap<int> index_{1024};
};

// Calls visit(span) for each way to widen a placement by the nonterminals of a shape.
template <class Visit>
void ForEachWidth(Placement placement, int shape, int sentence_length, Visit visit) {
  const int begin = placement.begin, end = begin + placement.footprint.length();
  const bool leads = shape & kLeading, trails = shape & kTrailing;
  for (int left = begin - leads; left >= (leads ? std::max(0, end - kMaxSpan) : begin); --left)
    for (int right = end + trails;
         right <= std::min(trails ? sentence_length : end, left + kMaxSpan); ++right)
      visit(Span(left, right));
}

}  // namespace

std::vector<PlacedPattern> FindPatterns(Words sentence, std::span<Matcher* const> matchers,
                                        int max_gaps) {
  PatternSearch search(sentence, matchers, max_gaps);
  for (int i = 0; i < std::ssize(sentence); ++i)
    search.Visit(Pattern().With(sentence[i]), {i, {1}});
  return std::move(search.found);
}

std::vector<int> ShapesOf(const Pattern& pattern) {
  std::vector<int> shapes;
  for (int shape = kBare; shape < kShapes; ++shape) {
    const int edges = std::popcount<unsigned>(shape);
    if (pattern.size() + edges <= kMaxSymbols && pattern.gaps() + edges <= kMaxNonterminals)
      shapes.push_back(shape);
  }
  return shapes;
}

bool AddSites(const PlacedPattern& placed, int shape, uint32_t side, Grammar& grammar) {
  const size_t before = grammar.sites.size();
  for (Placement placement : placed.placements) {
    const int begin = placement.begin, end = begin + placement.footprint.length();
    ForEachWidth(placement, shape, grammar.length, [&](Span span) {
      Site& site = grammar.sites.emplace_back(side, span);
      if (shape & kLeading) site.gaps[site.arity++] = {span.begin, begin};
      placement.footprint.ForEachGap([&](int first, int last) {
        site.gaps[site.arity++] = {begin + first, begin + last + 1};
      });
      if (shape & kTrailing) site.gaps[site.arity++] = {end, span.end};
    });
  }
  return grammar.sites.size() > before;
}

}  // namespace redraft
