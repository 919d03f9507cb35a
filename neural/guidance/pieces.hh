// Translation pieces (Zhang et al. 2018): the n-grams of texts that speak for the next token.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "neural/runtime/table.hh"

namespace redraft::neural {

using Corpus = std::vector<std::pair<Tokens, float>>;  // Texts, each with its weight.

class Pieces {
 public:
  // How many tokens before the next must be the same.
  static constexpr std::array kContexts = {0, 1, 2, 3, 5};

  // What one corpus says of one token. Their names are in features.py.
  struct Features {
    std::array<float, kContexts.size()> best, share;  // Of the weights of the texts that have it.
    float agreement;                                  // Of the corpus with the latest tokens.
    float unused;
  };

  // A token of some text that the history leads up to.
  struct Match {
    int at;
    int context;  // How many of the tokens before it the history ends with. At least one.
  };

  explicit Pieces(const std::vector<Corpus>& corpora);

  // The longest context first, and then the heaviest text.
  std::vector<Match> Matches(const Tokens& history) const;
  // Up to `count` tokens of the text from a match on.
  Tokens Run(Match match, int count) const;
  // By candidate, and then by corpus.
  std::vector<Features> Describe(const Tokens& history, std::span<const Match> matches,
                                 const Tokens& candidates) const;

 private:
  static constexpr Token kStart = -1;
  struct Entry {
    Token token;
    int corpus;
    float weight;
  };

  std::span<const int> Occurrences(Token token) const;
  std::vector<float> Agreements(const Tokens& history) const;

  size_t corpora_;
  std::vector<Entry> entries_;  // All texts in a row, with `kStart` before and after each.
  std::vector<int> by_token_;   // Their indices, in the order of their tokens.
};

}  // namespace redraft::neural
