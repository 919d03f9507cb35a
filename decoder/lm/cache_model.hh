// An n-gram model that can learn and unlearn a sentence in microseconds.
//
// It holds plain counts and smooths them at query time, by interpolated absolute discounting.
// Unseen words get no mass: it is meant to be mixed with the static model.
//
// A copy is a cheap snapshot, which other threads may score while the original learns. Making,
// changing and destroying copies of one model must not overlap; the GIL sees to that.
#pragma once

#include <memory>
#include <vector>

#include "decoder/lm/history.hh"
#include "native/flat_map.hh"
#include "native/layers.hh"

namespace redraft {

class CacheModel : public Layered<CacheModel> {
 public:
  struct Result {
    float probability = 0;
    int order = 0;  // Of the longest n-gram seen that ends in the word.
  };

  // `words` is about how many it will be given.
  explicit CacheModel(size_t words = 0) : ngrams_(std::make_shared<Ngrams>(2 * words)) {}

  void Add(Words sentence) { Update(sentence, 1); }
  void Remove(Words sentence) { Update(sentence, -1); }

  CacheModel Snapshot() const;  // Of all its layers.

  Result Score(History history, Word word) const;

 private:
  struct Entry {
    int32_t count = 0;
    int32_t followers = 0;  // Different words seen after it.
  };
  // Keys hash an n-gram from its last word back. kBoundary is one entry, as <s> and </s>.
  using Ngrams = FlatMap<Entry>;

  const Entry& Get(uint64_t key) const;
  std::pair<Entry, int> Sum(uint64_t key) const;  // With the number of layers that have it.
  void Update(Words sentence, int change);
  void Set(uint64_t key, Entry entry);
  void Settle();

  std::shared_ptr<Ngrams> ngrams_;  // Read-only while a copy shares it.
  Ngrams newer_;                    // What has changed meanwhile.
  std::vector<uint64_t> newer_keys_;
  int64_t words_ = 0;
};

}  // namespace redraft
