#include "decoder/search.hh"

#include <algorithm>
#include <deque>
#include <map>

#include "decoder/cube_pruning.hh"

namespace redraft {
namespace {

constexpr Word kBothGaps[] = {kGap, kGap - 1};
constexpr Word kGapThenEnd[] = {kGap, kBoundary};
constexpr Feature kGlueFeatures[] = {{kGlue, 1}};
constexpr Rule kStartRule{kBothGaps, {}, {}, {}};
constexpr Rule kGlueRule{kBothGaps, {}, kGlueFeatures, {}};
constexpr Rule kEndRule{kGapThenEnd, {}, {}, {}};

bool Crosses(Span a, Span b) { return a.Overlaps(b) && !a.Contains(b) && !b.Contains(a); }

class Chart {
 public:
  Chart(const Grammar& grammar, std::span<const float> weights, NgramScorer& scorer,
        const SearchOptions& options)
      : grammar_(grammar),
        weights_(weights),
        scorer_(scorer),
        options_(options),
        pruner_(forest, scorer, options.pop_limit, options.beam),
        start_(Score(kStartRule)),
        glue_(Score(kGlueRule)),
        end_(Score(kEndRule)),
        sides_(grammar.sides.size()),
        columns_(grammar.length + 1) {
    for (size_t s = 0; s < grammar.sites.size(); ++s) {
      At(grammar.sites[s].span).sites.push_back(s);
      if (grammar.sites[s].assured)
        for (Span gap : grammar.sites[s].Gaps())
          for (int end = gap.begin + 2; end <= gap.end; ++end) At({gap.begin, end}).glued = true;
    }
    for (const Term& term : options.terms)
      for (int i = term.span.begin; i < term.span.end; ++i) columns_[i].term = &term;
    for (Span zone : options.zones)
      for (int edge : {zone.begin, zone.end}) columns_[edge].zones.push_back(zone);
  }

  void Parse() {
    forest.nodes.push_back({{{}, options_.history, true}, 0, 0});
    columns_[0].prefix = {0, 1};
    for (int end = 1; end <= grammar_.length; ++end) {
      for (auto& [begin, entry] : columns_[end].spans) entry.cell = Fill({begin, end}, entry);
      for (const auto& [begin, entry] : columns_[end].spans)
        Join(begin ? glue_ : start_, columns_[begin].prefix, entry.cell);
      columns_[end].prefix = pruner_.Fill();
    }
    const Cell whole = columns_.back().prefix;
    Require(!whole.empty(), "the grammar does not cover the sentence");
    pruner_.Add({{&end_, 1}, kNoId, 1, {whole}});
    forest.goal = pruner_.Fill(/*merge=*/true).begin;
  }

  size_t scored() const { return pruner_.scored(); }

  Forest forest;

 private:
  struct Entry {
    std::vector<int32_t> sites;
    bool glued = false;
    Cell cell;
  };
  struct Column {
    std::map<int, Entry, std::greater<>> spans;  // That end here, shortest first.
    std::array<Entry*, kMaxSpan + 1> by_size{};  // A quicker way to the short ones.
    Cell prefix;                                 // Translations of everything before here.
    const Term* term = nullptr;                  // That holds the word after here.
    std::vector<Span> zones;                     // That begin or end here.
  };

  Entry& At(Span span) {
    Column& column = columns_[span.end];
    if (span.size() > kMaxSpan) return column.spans[span.begin];
    Entry*& entry = column.by_size[span.size()];
    return *(entry ? entry : entry = &column.spans[span.begin]);
  }

  Cell CellOf(Span span) const {
    const Column& column = columns_[span.end];
    if (span.size() <= kMaxSpan) {
      const Entry* entry = column.by_size[span.size()];
      return entry ? entry->cell : Cell{};
    }
    const auto found = column.spans.find(span.begin);
    return found == column.spans.end() ? Cell{} : found->second.cell;
  }

  Cell Fill(Span span, const Entry& entry) {
    bool crosses_zone = false, touches_term = false;
    for (int i = span.begin; i < span.end; ++i) {
      touches_term |= columns_[i].term != nullptr;
      for (Span zone : columns_[i].zones) crosses_zone |= Crosses(span, zone);
    }
    for (int32_t s : entry.sites) {
      const Site& site = grammar_.sites[s];
      if (crosses_zone && !site.assured) continue;
      Cube cube{{}, s, site.arity, {}};
      std::ranges::transform(site.Gaps(), cube.cells.begin(), [&](Span g) { return CellOf(g); });
      if (std::ranges::any_of(std::span(cube.cells).first(site.arity), &Cell::empty)) continue;
      cube.rules = touches_term ? KeepingTerms(site) : Rules(site);
      if (!cube.rules.empty()) pruner_.Add(cube);
    }
    if (entry.glued)
      for (const auto& [split, last] : columns_[span.end].spans)
        if (split > span.begin) Join(glue_, CellOf({span.begin, split}), last.cell);
    return pruner_.Fill();
  }

  void Join(const ScoredRule& rule, Cell left, Cell right) {
    if (!left.empty() && !right.empty()) pruner_.Add({{&rule, 1}, kNoId, 2, {left, right}});
  }

  ScoredRule Score(const Rule& rule) {
    float score = 0, words = 0;
    for (auto [id, value] : rule.features) score += weights_[id] * value;
    History history;
    for (Word symbol : rule.target) {
      if (symbol < 0) history = {};
      if (symbol > 0) words += scorer_.Score(history, symbol);
    }
    return {&rule, score, score + words};
  }

  std::span<const ScoredRule> Rules(const Site& site) {
    std::vector<ScoredRule>& rules = sides_[site.side];
    if (rules.empty()) {
      rules.reserve(grammar_.sides[site.side].size());
      for (const Rule& rule : grammar_.sides[site.side]) rules.push_back(Score(rule));
      std::ranges::sort(rules, [](const ScoredRule& a, const ScoredRule& b) {
        return a.estimate != b.estimate ? a.estimate > b.estimate : a.rule < b.rule;
      });
    }
    return rules;
  }

  // The site's rules that give each term among its words its target.
  std::span<const ScoredRule> KeepingTerms(const Site& site) {
    std::vector<const Term*> terms;
    int missing = 0;
    for (int i : site.Terminals()) {
      const Term* term = columns_[i].term;
      if (!term) continue;
      if (terms.empty() || terms.back() != term)
        terms.push_back(term), missing += term->span.size();
      --missing;
    }
    if (terms.empty()) return Rules(site);
    if (missing) return {};
    auto& kept = filtered_.emplace_back();
    std::ranges::copy_if(Rules(site), std::back_inserter(kept), [&](const ScoredRule& scored) {
      std::vector<Word> unclaimed(scored.rule->target.begin(), scored.rule->target.end());
      return std::ranges::all_of(terms, [&](const Term* term) {
        const auto found = std::ranges::search(unclaimed, term->target);
        std::ranges::fill(found, kBoundary);
        return !found.empty();
      });
    });
    return kept;
  }

  const Grammar& grammar_;
  std::span<const float> weights_;
  NgramScorer& scorer_;
  const SearchOptions& options_;
  CubePruner pruner_;
  const ScoredRule start_, glue_, end_;
  std::vector<std::vector<ScoredRule>> sides_;  // Scored and sorted on first use.
  std::deque<std::vector<ScoredRule>> filtered_;
  std::vector<Column> columns_;
};

}  // namespace

Forest Search(const Grammar& grammar, std::span<const float> weights, NgramScorer& scorer,
              const SearchOptions& options, size_t& scored) {
  Require(std::ssize(weights) >= grammar.feature_count, "a feature has no weight");
  Require(std::ranges::all_of(weights, [](float w) { return std::abs(w) < 1e9f; }),
          "weights must be finite");
  Require(options.pop_limit > 0 && options.beam > 0, "the pop limit and beam must be positive");
  auto require_span = [&](Span span) {
    Require(0 <= span.begin && span.size() >= 0 && span.end <= grammar.length, "bad span");
  };
  for (Span zone : options.zones) require_span(zone);
  for (const Term& term : options.terms) require_span(term.span);

  Chart chart(grammar, weights, scorer, options);
  chart.Parse();
  scored = chart.scored();
  return std::move(chart.forest);
}

}  // namespace redraft
