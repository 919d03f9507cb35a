#include "neural/guidance/pieces.hh"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace redraft::neural {
namespace {

constexpr int kLongestContext = 6;
constexpr int kRecentBigrams = 7;

}  // namespace

Pieces::Pieces(const std::vector<Corpus>& corpora)
    : corpora_(corpora.size()), entries_{{kStart, 0, 0}} {
  for (int corpus = 0; corpus < std::ssize(corpora); ++corpus) {
    for (const auto& [text, weight] : corpora[corpus]) {
      for (Token token : text) entries_.push_back({token, corpus, weight});
      entries_.push_back({kStart, 0, 0});
    }
  }
  by_token_.resize(entries_.size() - 1);
  std::iota(by_token_.begin(), by_token_.end(), 0);
  std::ranges::stable_sort(by_token_, {}, [&](int at) { return entries_[at].token; });
}

std::span<const int> Pieces::Occurrences(Token token) const {
  return std::ranges::equal_range(by_token_, token, {}, [&](int at) { return entries_[at].token; });
}

std::vector<Pieces::Match> Pieces::Matches(const Tokens& history) const {
  const int size = static_cast<int>(history.size());
  const auto before = [&](int back) { return back <= size ? history[size - back] : kStart; };
  std::vector<Match> matches;
  for (int last : Occurrences(before(1))) {
    Match match{last + 1, 1};
    while (match.context < std::min({kLongestContext, size + 1, match.at}) &&
           entries_[last - match.context].token == before(match.context + 1)) {
      ++match.context;
    }
    if (entries_[match.at].token != kStart) matches.push_back(match);
  }
  std::ranges::stable_sort(matches, std::greater(),
                           [&](Match it) { return it.context + double{entries_[it.at].weight}; });
  return matches;
}

Tokens Pieces::Run(Match match, int count) const {
  Tokens run;
  for (int at = match.at; std::ssize(run) < count && entries_[at].token != kStart; ++at) {
    run.push_back(entries_[at].token);
  }
  return run;
}

std::vector<Pieces::Features> Pieces::Describe(const Tokens& history,
                                               std::span<const Match> matches,
                                               const Tokens& candidates) const {
  std::vector<Features> features(candidates.size() * corpora_);
  const auto count = [&](size_t candidate, const Entry& entry, size_t k) {
    Features& own = features[candidate * corpora_ + entry.corpus];
    own.best[k] = std::max(own.best[k], entry.weight);
    own.share[k] += entry.weight;
  };
  for (size_t n = 0; n < candidates.size(); ++n) {
    for (int at : Occurrences(candidates[n])) count(n, entries_[at], 0);
  }
  std::vector<std::array<float, kContexts.size()>> totals(corpora_);
  for (Match match : matches) {
    const Entry& entry = entries_[match.at];
    const size_t n = std::ranges::find(candidates, entry.token) - candidates.begin();
    for (size_t k = 1; k < kContexts.size() && match.context >= kContexts[k]; ++k) {
      totals[entry.corpus][k] += entry.weight;
      if (n < candidates.size()) count(n, entry, k);
    }
  }

  const std::vector<float> agreements = Agreements(history);
  for (size_t n = 0; n < candidates.size(); ++n) {
    const bool is_new = std::ranges::find(history, candidates[n]) == history.end();
    for (size_t corpus = 0; corpus < corpora_; ++corpus) {
      Features& own = features[n * corpora_ + corpus];
      own.share[0] = std::log1p(own.share[0]) / 2;  // A share of all would be next to nothing.
      for (size_t k = 1; k < kContexts.size(); ++k) own.share[k] /= totals[corpus][k] + 0.5f;
      own.agreement = agreements[corpus];
      own.unused = is_new * own.best[0];
    }
  }
  return features;
}

// For each corpus, about the share of the history's latest bigrams that it has.
std::vector<float> Pieces::Agreements(const Tokens& history) const {
  const int size = static_cast<int>(history.size()), recent = std::min(size, kRecentBigrams);
  std::vector<float> agreements(corpora_);
  for (int n = size - recent; n < size; ++n) {
    std::vector<bool> has(corpora_);
    for (int at : Occurrences(history[n])) {
      const bool follows = entries_[at - 1].token == (n ? history[n - 1] : kStart);
      if (follows && entries_[at].weight) has[entries_[at].corpus] = true;
    }
    for (size_t corpus = 0; corpus < corpora_; ++corpus) agreements[corpus] += has[corpus];
  }
  for (float& each : agreements) each /= 1 + recent;
  return agreements;
}

}  // namespace redraft::neural
