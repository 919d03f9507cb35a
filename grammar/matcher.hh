// Finds patterns with gaps in one corpus.
//
// A pattern is found by extending the occurrences of a shorter one by a word, at whichever end
// leaves less to scan. No list grows past `limit`, so the cost is independent of the corpus size.
// The price: a rare combination of very frequent words is undersampled.
#pragma once

#include <deque>

#include "grammar/corpus.hh"
#include "native/flat_map.hh"

namespace redraft {

class Matcher {
 public:
  Matcher(const Corpus& corpus, size_t limit) : corpus_(corpus), limit_(limit), index_(1024) {}

  // The reference lasts as long as the matcher.
  const Matches& Find(const Pattern& pattern);

  const Corpus& corpus() const { return corpus_; }

 private:
  Matches Search(const Pattern& pattern);

  const Corpus& corpus_;
  size_t limit_;
  std::deque<Matches> found_;
  FlatMap<const Matches*> index_;
  std::vector<Occurrence> scratch_;
};

}  // namespace redraft
