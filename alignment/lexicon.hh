// Link counts: the bitext's, which are mapped and shared, plus those of one workspace.
//
// An unaligned word counts as linked to kBoundary, which plays NULL.
#pragma once

#include <span>
#include <vector>

#include "native/flat_map.hh"
#include "native/layers.hh"
#include "native/word.hh"

namespace redraft {

// How often a word is linked, and to how many different words.
struct Marginal {
  int32_t links = 0;
  int32_t types = 0;
};

// The bitext's counts as a sparse matrix with a row per source word. See lexicon.py.
struct LinkCounts {
  std::span<const int64_t> row_starts;
  std::span<const Word> targets;  // Ascending within a row.
  std::span<const int32_t> counts;
  std::span<const Marginal> source_marginals, target_marginals;
};

class Lexicon : public Layered<Lexicon> {
 public:
  struct Translation {
    Word word;
    float probability;
  };

  explicit Lexicon(LinkCounts bitext);

  void Add(Words source, Words target, const Links& links) { Update(source, target, links, 1); }
  void Remove(Words source, Words target, const Links& links) { Update(source, target, links, -1); }

  int Count(Word source, Word target) const;
  Marginal Source(Word word) const {
    return Sum(bitext_.source_marginals, &Lexicon::sources_, word);
  }
  Marginal Target(Word word) const {
    return Sum(bitext_.target_marginals, &Lexicon::targets_, word);
  }

  // The number of different word pairs. One that two layers have counts twice, here and in
  // marginals.
  int64_t types() const;

  // The bitext's translations of a word that are at least this probable.
  std::vector<Translation> Translations(Word source, float least) const;

 private:
  Marginal Sum(std::span<const Marginal> bitext, FlatMap<Marginal> Lexicon::* side,
               Word word) const;
  std::pair<int64_t, int64_t> Row(Word source) const;
  int BitextCount(Word source, Word target) const;
  void Update(Words source, Words target, const Links& links, int change);
  void Update(Word source, Word target, int change);

  LinkCounts bitext_;
  FlatMap<int32_t> counts_;
  FlatMap<Marginal> sources_, targets_;
  int64_t new_types_ = 0;
};

}  // namespace redraft
