// Steers a search through a half-typed word, and back into a translation that was shown.
#pragma once

#include "neural/serving/search.hh"
#include "neural/serving/spellings.hh"

namespace redraft::neural {

class Typing : public Steering {
 public:
  static constexpr size_t kWidth = 3;  // Of the beam: a half-typed word can be cut in several ways.

  // The first `whole` tokens of each path are the words that are typed in full. What is `begun`
  // after them may be any part of a word, even none of it.
  Typing(size_t whole, const std::string& begun, std::vector<Tokens> shown, Steering& steering,
         const Spellings& spellings)
      : whole_(whole),
        begun_(std::string(Spellings::kSpace) + begun),
        shown_(std::move(shown)),
        steering_(steering),
        spellings_(spellings) {}

  std::vector<Scored> Choices(const Tokens& path, const Node& node) override;
  Tokens Guess(const Tokens& path) override;
  bool IsDecided(const Tokens& path) override { return Owed(path, 1).empty(); }
  Tokens Ending(const Tokens& path) override;

 private:
  // What is left of the begun word after a path, less its last so many tokens.
  std::string_view Owed(const Tokens& path, size_t less = 0) const;
  // The rest of the first translation shown that holds the path's last so many tokens just once.
  Tokens After(const Tokens& path, size_t count) const;

  const size_t whole_;
  const std::string begun_;
  const std::vector<Tokens> shown_;
  Steering& steering_;
  const Spellings& spellings_;
};

}  // namespace redraft::neural
