// An n-gram model that can learn and unlearn a sentence in microseconds.
//
// It holds plain counts and smooths them at query time, by interpolated absolute discounting.
// Unseen words get no mass: it is meant to be mixed with the static model.
#pragma once

#include "decoder/lm/history.hh"
#include "native/flat_map.hh"

namespace redraft {

class CacheModel {
 public:
  struct Result {
    float probability = 0;
    int order = 0;  // Of the longest n-gram seen that ends in the word.
  };

  void Add(Words sentence) { Update(sentence, 1); }
  void Remove(Words sentence) { Update(sentence, -1); }

  Result Score(History history, Word word) const;

 private:
  struct Entry {
    int32_t count = 0;
    int32_t followers = 0;  // Different words seen after it.
  };

  void Update(Words sentence, int change);

  // Keys hash an n-gram from its last word back. kBoundary is one entry, as <s> and </s>.
  FlatMap<Entry> ngrams_;
  int64_t words_ = 0;
};

}  // namespace redraft
