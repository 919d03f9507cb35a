// Model forms and their ids, for both languages at once.
//
// Vocabularies stack: a workspace's extends the model's and a request's extends the workspace's,
// so that translating adds no word to anything shared. What a base gains later stays unseen.
//
// Workspaces that share a memory have one vocabulary, so `Form`, which is called without the GIL,
// may run while another thread adds a word.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <mutex>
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
    const std::lock_guard lock(growing_);
    forms_.emplace_back(form);
    return ids_[Key(form)] = size() - 1;
  }

  // Quicker than one by one, as the lookups wait for memory together.
  std::vector<Word> AddAll(const std::vector<std::string_view>& forms) {
    for (std::string_view form : forms) {
      const uint64_t key = Key(form);
      for (const Vocabulary* each = this; each; each = each->base_) each->ids_.Prefetch(key);
    }
    std::vector<Word> words;
    words.reserve(forms.size());
    for (std::string_view form : forms) words.push_back(Add(form));
    return words;
  }

  std::string_view Form(Word word) const {
    if (kBoundary < word && word < first_) return base_->Form(word);
    const std::lock_guard lock(growing_);
    Require(kBoundary < word && word < size(), "no such word id");
    return forms_[word - first_];
  }

 private:
  static uint64_t Key(std::string_view form) { return std::hash<std::string_view>{}(form); }

  const Vocabulary* base_;
  Word first_;
  std::deque<std::string> forms_;
  FlatMap<Word> ids_;
  mutable std::mutex growing_;
};

}  // namespace redraft
