#include "neural/guidance/typing.hh"

#include <algorithm>

namespace redraft::neural {
namespace {

// After so many tokens in a row of a translation shown, its rest is taken as it is.
constexpr size_t kRejoined = 3;
constexpr size_t kLookAhead = 4;  // But the model writes at least so many tokens itself.

bool StartsCharacter(char byte) { return (byte & 0xc0) != 0x80; }

bool Fits(std::string_view piece, std::string_view owed) {
  return piece.starts_with(owed) || owed.starts_with(piece);
}

// Whether any run of `kRejoined` tokens, but for the last of each text, is in both.
bool ShareRun(std::span<const Token> first, std::span<const Token> second) {
  for (size_t n = 0; n + kRejoined < first.size() && !second.empty(); ++n) {
    if (std::ranges::search(second.first(second.size() - 1), first.subspan(n, kRejoined)))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Scored> Typing::Choices(const Tokens& path, const Node& node) {
  const std::vector<Scored> steered = steering_.Choices(path, node);
  const std::string_view owed = Owed(path);
  if (owed.empty()) return steered;
  std::vector<Scored> fitting = steered;
  std::erase_if(fitting, [&](Scored it) { return !Fits(spellings_.pieces.at(it.token), owed); });
  // After a space, half of the vocabulary would have to be scored.
  if (fitting.size() >= kWidth) return fitting;

  Tokens tokens;
  for (Token token = 0; const std::string& piece : spellings_.pieces) {
    if (!piece.empty() && Fits(piece, owed)) tokens.push_back(token);
    ++token;
  }
  // A token that the steering has no opinion of is taken to earn as little as any.
  float least = INFINITY;
  for (size_t n = 0; Scored own : node.LogProbs(TokensOf(steered))) {
    least = std::min(least, steered[n++].score - own.score);
  }
  fitting = node.LogProbs(tokens.empty() ? Tokens{spellings_.unknown} : tokens);
  for (Scored& each : fitting) {
    const auto known = std::ranges::find(steered, each.token, &Scored::token);
    each.score = known == steered.end() ? each.score + least : known->score;
  }
  return fitting;
}

Tokens Typing::Guess(const Tokens& path) {
  if (!Owed(path).empty()) return {};
  Tokens rest = After(path, 2);
  if (rest.empty()) rest = After(path, 1);
  rest.resize(std::min(rest.size(), kLookAhead));
  return rest.empty() ? steering_.Guess(path) : rest;
}

Tokens Typing::Ending(const Tokens& path) {
  if (!Owed(path, kLookAhead).empty()) return {};
  // The pieces of one word say nothing of how the sentence goes on.
  const auto starts_word = [&](Token token) { return spellings_.StartsWord(token); };
  if (std::ranges::none_of(std::span(path).last(kRejoined - 1), starts_word)) return {};
  // Where the translator has changed the order, the rest may hold what is typed already.
  Tokens rest = After(path, kRejoined);
  return ShareRun(rest, path) ? Tokens() : rest;
}

// It counts characters and not bytes, since the unknown token stands for any one.
std::string_view Typing::Owed(const Tokens& path, size_t less) const {
  ptrdiff_t written = 0;
  for (size_t n = whole_; n + less < path.size(); ++n) {
    written += std::ranges::count_if(spellings_.pieces.at(path[n]), StartsCharacter);
  }
  const auto is_owed = [&](char byte) { return StartsCharacter(byte) && written-- == 0; };
  return {std::ranges::find_if(begun_, is_owed), begun_.end()};
}

Tokens Typing::After(const Tokens& path, size_t count) const {
  const auto run = std::span(path).last(std::min(count, path.size()));
  for (const Tokens& text : shown_) {
    const auto first = std::ranges::search(text, run);
    if (first && first.begin() == std::ranges::find_end(text, run).begin()) {
      return {first.end(), text.end()};
    }
  }
  return {};
}

}  // namespace redraft::neural
