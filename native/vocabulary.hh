// Model forms and their ids, for both languages at once.
//
// Vocabularies stack: a workspace's extends the model's and a request's extends the workspace's,
// so that translating adds no word to anything shared. What a base gains later stays unseen.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "native/flat_map.hh"
#include "native/word.hh"

namespace redraft {

class Vocabulary {
 public:
  explicit Vocabulary(const Vocabulary* base = nullptr)
      : base_(base), first_(base ? base->size() : kBoundary + 1) {}

  // One more than the highest id.
  Word size() const { return first_ + static_cast<Word>(forms_.size()); }

  // kBoundary where the form is unknown.
  Word Find(std::string_view form) const {
    const Word word = base_ ? base_->Find(form) : kBoundary;
    return word != kBoundary && word < first_ ? word : ids_.Get(Key(form));
  }

  Word Add(std::string_view form) {
    if (const Word word = Find(form); word != kBoundary) return word;
    forms_.emplace_back(form);
    return ids_[Key(form)] = size() - 1;
  }

  std::string_view Form(Word word) const {
    Require(kBoundary < word && word < size(), "no such word id");
    return word < first_ ? base_->Form(word) : forms_[word - first_];
  }

 private:
  static uint64_t Key(std::string_view form) { return std::hash<std::string_view>{}(form); }

  const Vocabulary* base_;
  Word first_;
  std::deque<std::string> forms_;
  FlatMap<Word> ids_;
};

}  // namespace redraft
