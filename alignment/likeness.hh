// Evidence from spelling that two words translate each other, for pairs that no count supports.
#pragma once

#include <algorithm>
#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "alignment/lexicon.hh"
#include "native/vocabulary.hh"

namespace redraft {

class Spelling {
 public:
  explicit Spelling(std::string_view form) : text_(form) {
    unsigned char previous = ' ';
    for (char& c : text_) {
      if ('A' <= c && c <= 'Z') c += 'a' - 'A';
      bigrams_.set((previous * 37u + static_cast<unsigned char>(c)) % bigrams_.size());
      previous = c;
    }
    size_ = bigrams_.count();
    is_punctuation_ = text_.find_first_of(".,:;!?()[]\"'-/") != std::string::npos &&
                      text_.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  }

  bool is_punctuation() const { return is_punctuation_; }

  // 1 for the same word, less for a cognate, 0 for most pairs.
  float Resemblance(const Spelling& other) const {
    if (text_ == other.text_) return 1;
    if (std::min(size_, other.size_) < 4) return 0;
    const float dice = 2.f * (bigrams_ & other.bigrams_).count() / (size_ + other.size_);
    return dice < 0.45f ? 0 : 0.3f * dice * dice * dice;
  }

  // Whether this could be an inflection of the other word, or a compound with it.
  bool Contains(const Spelling& other) const {
    const size_t size = other.text_.size();
    const std::string_view stem(other.text_.data(),
                                size > 5 ? size - 2 : std::min<size_t>(size, 4));
    return size >= 4 && text_.find(stem) != std::string::npos;
  }

 private:
  std::string text_;
  std::bitset<256> bigrams_;
  size_t size_;
  bool is_punctuation_;
};

// What the translations of one source word tend to look like.
class Likeness {
 public:
  Likeness(Word source, const Lexicon& lexicon, const Vocabulary& vocabulary)
      : source_(vocabulary.Form(source)) {
    for (auto [word, probability] : lexicon.Translations(source, 0.03f))
      translations_.emplace_back(Spelling(vocabulary.Form(word)), probability);
  }

  bool is_punctuation() const { return source_.is_punctuation(); }

  float operator()(const Spelling& target) const {
    float likeness = source_.Resemblance(target);
    for (const auto& [translation, probability] : translations_)
      if (target.Contains(translation)) likeness = std::max(likeness, 0.2f * probability);
    return likeness;
  }

 private:
  Spelling source_;
  std::vector<std::pair<Spelling, float>> translations_;
};

}  // namespace redraft
