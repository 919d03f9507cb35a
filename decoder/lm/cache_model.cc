#include "decoder/lm/cache_model.hh"

#include <tuple>

namespace redraft {
namespace {

constexpr float kDiscount = 0.75;
constexpr float kUnseenWords = 300;  // Keeps the first few sentences from looking certain.

// Once changes come to this share of a table that is still shared, it is copied after all.
constexpr size_t kNewerShare = 16;

}  // namespace

CacheModel CacheModel::Snapshot() const {
  CacheModel copy = *this;
  for (auto& layer : copy.shared_) {
    layer = std::make_shared<CacheModel>(*layer);
    layer->shared_.clear();
  }
  return copy;
}

// Each layer discounts its own counts, as it counts its own followers, so the sum stays 1.
CacheModel::Result CacheModel::Score(History history, Word word) const {
  uint64_t ngram = Hash(kEmptyHash, word), context = kEmptyHash;
  auto [seen, holders] = Sum(ngram);
  if (seen.count == 0) return {};

  int64_t words = 0;
  for (size_t n = 0; n < layers(); ++n) words += Layer(n).words_;
  Result result{seen.count / (words + kUnseenWords), 1};
  for (Word previous : history.words) {
    if (previous == History::kNone) break;
    const Entry before = Sum(context = Hash(context, previous)).first;
    if (before.count == 0) break;
    if (seen.count) std::tie(seen, holders) = Sum(ngram = Hash(ngram, previous));
    result.order += seen.count > 0;
    const float kept = seen.count - kDiscount * holders;
    result.probability = (kept + kDiscount * before.followers * result.probability) / before.count;
  }
  return result;
}

std::pair<CacheModel::Entry, int> CacheModel::Sum(uint64_t key) const {
  Entry sum;
  int holders = 0;
  for (size_t n = 0; n < layers(); ++n) {
    const Entry& entry = Layer(n).Get(key);
    sum = {sum.count + entry.count, sum.followers + entry.followers};
    holders += entry.count > 0;
  }
  return {sum, holders};
}

const CacheModel::Entry& CacheModel::Get(uint64_t key) const {
  const Entry* newer = newer_keys_.empty() ? nullptr : newer_.Find(key);
  return newer ? *newer : ngrams_->Get(key);
}

void CacheModel::Update(Words sentence, int change) {
  RequireWords(sentence);
  Settle();
  words_ += change * (std::ssize(sentence) + 1);
  History history = History().Then(kBoundary);
  auto adjust = [&](uint64_t key, int32_t Entry::* field) {
    Entry entry = Get(key);
    const int value = entry.*field += change;
    Set(key, entry);
    return value == 0 || value == change;  // Whether it came or went.
  };
  for (size_t i = 0; i <= sentence.size(); ++i) {
    const Word word = i < sentence.size() ? sentence[i] : kBoundary;
    uint64_t ngram = Hash(kEmptyHash, word), context = kEmptyHash;
    adjust(ngram, &Entry::count);
    for (Word previous : Words(history.words).first(history.size())) {
      context = Hash(context, previous);
      if (adjust(ngram = Hash(ngram, previous), &Entry::count)) adjust(context, &Entry::followers);
    }
    history = history.Then(word);
  }
}

void CacheModel::Set(uint64_t key, Entry entry) {
  if (ngrams_.use_count() > 1) {
    auto [newer, is_new] = newer_.Insert(key);
    newer = entry;
    if (is_new) newer_keys_.push_back(key);
  } else if (entry.count || entry.followers) {
    (*ngrams_)[key] = entry;
  } else {
    ngrams_->Erase(key);
  }
}

// Moves the changes into the table, if it is no longer shared or they have become too many.
void CacheModel::Settle() {
  if (newer_keys_.empty()) return;
  if (ngrams_.use_count() > 1) {
    if (kNewerShare * newer_.size() < ngrams_->size()) return;
    ngrams_ = std::make_shared<Ngrams>(*ngrams_);
  }
  for (uint64_t key : std::exchange(newer_keys_, {})) Set(key, newer_.Get(key));
  newer_ = Ngrams();
}

}  // namespace redraft
