// The bitext's part in one sentence's grammar: the tallies of a sample S of each pattern.
//
// No post-edit changes them, so most can be counted before the workspace is locked.
#pragma once

#include <vector>

#include "grammar/bitext.hh"
#include "grammar/matcher.hh"
#include "grammar/work.hh"

namespace redraft {

// A limit of zero means none.
struct SampleOptions {
  size_t sample_size = 0;  // The most occurrences in S.
  size_t rule_limit = 0;   // The most rules per source side. Zero prunes nothing.
  Word last_class = 0;     // Words up to this id are class tokens.
  bool inner_gaps = true;  // Whether a nonterminal may stand between two words.

  // Pruning leaves two nonterminals only to sides like `X of X`. The other kinds take half of the
  // time and add next to nothing (compare Iglesias et al. 2009).
  int max_gaps() const { return !inner_gaps ? 0 : rule_limit ? 1 : kMaxNonterminals; }
  std::vector<int> Shapes(const Pattern& pattern) const;
};

class BitextSample {
 public:
  BitextSample(const Bitext& bitext, SampleOptions options);

  // Counts every pattern of a sentence ahead of need. Changes no result.
  void Prepare(Words sentence);

  // The reference lasts as long as the sample.
  const BitextTallies& TalliesOf(const Pattern& pattern);

  const SampleOptions options;
  Matcher matcher;
  ExtractionWork work;

 private:
  Cache<BitextTallies>::Pointer Extract(const Pattern& pattern);

  const Bitext& bitext_;
  std::vector<Cache<BitextTallies>::Pointer> counted_;
  FlatMap<const BitextTallies*> index_{1024};
  Tallies scratch_;
};

}  // namespace redraft
