// Finds patterns with gaps in one corpus.
//
// A pattern is found by extending the occurrences of a shorter one by a word, at whichever end
// leaves less to scan. No list grows past `limit`, so the cost is independent of the corpus size.
// The price: a rare combination of very frequent words is undersampled.
#pragma once

#include <vector>

#include "grammar/corpus.hh"
#include "native/cache.hh"
#include "native/flat_map.hh"

namespace redraft {

class Matcher {
 public:
  // A cache is for a corpus that never changes.
  Matcher(const Corpus& corpus, size_t limit, Cache<Matches>* cache = nullptr)
      : corpus_(corpus), limit_(limit), cache_(cache), index_(1024) {}

  // The reference lasts as long as the matcher.
  const Matches& Find(const Pattern& pattern);

 private:
  // `scanned` is how many occurrences it looked at.
  Matches Search(const Pattern& pattern, size_t& scanned);

  const Corpus& corpus_;
  size_t limit_;
  Cache<Matches>* cache_;
  std::vector<Cache<Matches>::Pointer> found_;
  FlatMap<const Matches*> index_;
  std::vector<Occurrence> scratch_;
};

}  // namespace redraft
