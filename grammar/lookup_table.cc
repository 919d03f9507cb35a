#include "grammar/lookup_table.hh"

#include <algorithm>
#include <ranges>

#include "native/flat_map.hh"

namespace redraft {

// Admits occurrences, offered newest first, until the workspace and each scope have their fill.
class LookupTable::View::Quotas {
 public:
  Quotas(const View& view, size_t limit) : view_(view), workspace_(limit ? limit : SIZE_MAX) {
    left_.fill(workspace_);
  }

  bool full() const { return workspace_ == 0 && left_ == std::array<size_t, kScopes>{}; }

  // The origins that an occurrence in this segment counts towards; none if it is not wanted.
  uint8_t Admit(uint32_t number) {
    if (number >= view_.table_.segments_.size())
      left_ = {};  // It is shared, as all later ones are.
    const Entry& segment = view_.table_.At(number);
    uint8_t origins = 0;
    for (int scope = 0; scope < kScopes; ++scope) {
      if (segment.sequence < view_.oldest_[scope]) left_[scope] = 0;
      if (left_[scope] && segment.scopes[scope] == view_.scopes_[scope]) {
        --left_[scope];
        origins |= 1 << (kDocument + scope);
      }
    }
    if (workspace_ || origins) origins |= 1 << kPostEdits;
    if (workspace_) --workspace_;
    return origins;
  }

 private:
  const View& view_;
  size_t workspace_;
  std::array<size_t, kScopes> left_;
};

LookupTable::View::View(const LookupTable& table, Scopes scopes) : table_(table), scopes_(scopes) {
  std::ranges::transform(scopes, oldest_.begin(), [&](int32_t scope) {
    const auto found = table.oldest_.find(scope);
    return found == table.oldest_.end() ? INT64_MAX : found->second;
  });
}

std::optional<Matches> LookupTable::View::Find(Words phrase, size_t limit) const {
  if (phrase.size() > 1) return std::nullopt;
  Matches matches;
  Quotas quotas(*this, limit);
  size_t total = 0;
  uint32_t first = 0;
  for (size_t n = 0; n < table_.layers(); ++n) {
    const LookupTable& layer = table_.Layer(n);
    const auto postings = layer.Postings(phrase[0]);
    for (auto [slot, position] : postings | std::views::reverse) {
      if (quotas.full()) break;
      if (const uint8_t origins = quotas.Admit(first + slot))
        matches.occurrences.push_back(
            {&layer.segments_[slot].tokens[position], first + slot, {1}, origins});
    }
    total += postings.size();
    first += layer.segments_.size();
  }
  if (total) matches.coverage = 1.0 * matches.occurrences.size() / total;
  return matches;
}

std::vector<Occurrence> LookupTable::View::Sample(std::span<const Occurrence> occurrences,
                                                  size_t limit) const {
  std::vector<Occurrence> sample;
  Quotas quotas(*this, limit);
  for (Occurrence occurrence : occurrences) {
    occurrence.origins = quotas.Admit(occurrence.segment);
    if (occurrence.origins) sample.push_back(occurrence);
    if (quotas.full()) break;
  }
  return sample;
}

std::vector<LookupTable::Usage> LookupTable::View::Usages(Word word, size_t limit) const {
  std::vector<Usage> usages;
  const Matches matches = *Find({&word, 1}, limit);
  for (const Occurrence& occurrence : matches.occurrences) {
    const AlignedToken* token = occurrence.begin;
    if (!token->linked()) continue;
    Usage& usage = usages.emplace_back(table_.Sequence(occurrence.segment));
    for (int j = token->first; j <= token->last; ++j) {
      if (token[j].first > -j || -j > token[j].last) continue;
      usage.targets.push_back(token[j].word);
      for (int i : {j + token[j].first, j + token[j].last})
        if (i != 0) usage.sources.push_back(token[i].word);
    }
  }
  return usages;
}

void LookupTable::Add(int64_t sequence, Words source, Words target, const Links& links,
                      Scopes scopes) {
  Require(!slots_.contains(sequence), "this sequence number is in the table already");
  Entry segment{sequence, scopes, static_cast<int32_t>(source.size()), {}};
  segment.tokens.reserve(source.size() + target.size() + 3);
  segment.tokens.emplace_back();
  AppendPair(source, target, links, segment.tokens);

  if (free_slots_.empty()) {
    free_slots_.push_back(segments_.size());
    segments_.emplace_back();
  }
  const uint32_t slot = slots_[sequence] = free_slots_.back();
  free_slots_.pop_back();
  segments_[slot] = std::move(segment);
  for (int32_t scope : scopes) {
    int64_t& oldest = oldest_.try_emplace(scope, sequence).first->second;
    oldest = std::min(oldest, sequence);
  }

  for (uint32_t i = 0; i < source.size(); ++i) {
    auto& postings = postings_[source[i]];
    const bool is_newest = postings.empty() || Sequence(postings.back().segment) <= sequence;
    postings.insert(
        is_newest ? postings.end() : std::ranges::upper_bound(postings, sequence, {}, BySequence()),
        {slot, i + 1});
  }
}

void LookupTable::Remove(int64_t sequence) {
  const auto entry = slots_.extract(sequence);
  Require(!entry.empty(), "this sequence number is not in the table");
  Entry& segment = segments_[entry.mapped()];
  for (int i = 1; i <= segment.source_size; ++i) {
    auto& postings = postings_[segment.tokens[i].word];
    const auto [begin, end] = std::ranges::equal_range(postings, sequence, {}, BySequence());
    postings.erase(begin, end);
  }
  segment = {};
  free_slots_.push_back(entry.mapped());
}

std::vector<int64_t> LookupTable::Similar(Words sentence, size_t limit) const {
  constexpr size_t kNewest = 1000;  // Of each word: rare words are what finds an old match.
  struct Candidate {
    uint32_t segment;
    int shared = 0;
    int last_position = -1;
  };
  std::vector<Candidate> candidates;
  FlatMap<uint32_t> index(kNewest);
  for (int i = 0; i < std::ssize(sentence); ++i) {
    for (Posting posting :
         Postings(sentence[i]) | std::views::reverse | std::views::take(kNewest)) {
      auto [at, is_new] = index.Insert(Hash(kEmptyHash, posting.segment));
      if (is_new) at = candidates.size(), candidates.push_back({posting.segment});
      Candidate& candidate = candidates[at];
      candidate.shared += std::exchange(candidate.last_position, i) != i;
    }
  }

  std::vector<std::pair<double, int64_t>> ranked;
  for (const Candidate& candidate : candidates) {
    const Entry& segment = segments_[candidate.segment];
    const double longer = std::max<size_t>(sentence.size(), segment.source_size);
    ranked.emplace_back(std::min(candidate.shared, segment.source_size) / longer, segment.sequence);
  }
  limit = std::min(limit, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + limit, std::greater{});
  std::vector<int64_t> sequences;
  for (size_t i = 0; i < limit; ++i) sequences.push_back(ranked[i].second);
  return sequences;
}

const LookupTable::Entry& LookupTable::At(uint32_t segment) const {
  size_t n = 0;
  while (segment >= Layer(n).segments_.size()) segment -= Layer(n++).segments_.size();
  return Layer(n).segments_[segment];
}

std::span<const LookupTable::Posting> LookupTable::Postings(Word word) const {
  const auto found = postings_.find(word);
  return found == postings_.end() ? std::span<const Posting>{} : found->second;
}

}  // namespace redraft
