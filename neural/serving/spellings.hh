// What each token of a model adds to a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "neural/runtime/table.hh"

namespace redraft::neural {

struct Spellings {
  static constexpr std::string_view kSpace = "\xe2\x96\x81";  // SentencePiece starts words with it.

  bool StartsWord(Token token) const { return pieces.at(token).starts_with(kSpace); }

  std::vector<std::string> pieces;  // In UTF-8.
  Token end, unknown;
};

}  // namespace redraft::neural
