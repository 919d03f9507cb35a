#include "decoder/lm/cache_model.hh"

namespace redraft {
namespace {

constexpr float kDiscount = 0.75;
constexpr float kUnseenWords = 300;  // Keeps the first few sentences from looking certain.

}  // namespace

CacheModel::Result CacheModel::Score(History history, Word word) const {
  uint64_t ngram = Hash(kEmptyHash, word), context = kEmptyHash;
  int count = ngrams_.Get(ngram).count;
  if (count == 0) return {};

  Result result{count / (words_ + kUnseenWords), 1};
  for (Word previous : history.words) {
    if (previous == History::kNone) break;
    const Entry& before = ngrams_.Get(context = Hash(context, previous));
    if (before.count == 0) break;
    if (count) count = ngrams_.Get(ngram = Hash(ngram, previous)).count;
    result.order += count > 0;
    const float kept = count ? count - kDiscount : 0;
    result.probability = (kept + kDiscount * before.followers * result.probability) / before.count;
  }
  return result;
}

void CacheModel::Update(Words sentence, int change) {
  RequireWords(sentence);
  words_ += change * (std::ssize(sentence) + 1);
  History history = History().Then(kBoundary);
  auto adjust = [&](uint64_t key, int32_t Entry::* field) {
    Entry& entry = ngrams_[key];
    const int value = entry.*field += change;
    if (entry.count == 0 && entry.followers == 0) ngrams_.Erase(key);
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

}  // namespace redraft
