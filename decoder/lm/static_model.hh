// The bitext's language models, of words and of word classes: KenLM, queried by the engine's ids.
//
// A model's words are those ids in decimal, so no text can be mistaken for ARPA syntax.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "decoder/lm/history.hh"

namespace redraft {

class StaticModel {
 public:
  struct Result {
    float log10_probability;
    float class_log10_probability;
    bool is_oov;
    int context;  // How many words, this one included, the next query needs.
  };

  // Without a file every word is equally likely.
  StaticModel();
  // Maps a file made by Compile. Ids from `vocabulary_size` on are unknown to it.
  StaticModel(const std::string& path, Word vocabulary_size);
  ~StaticModel();

  // `classes` has the class of each word id. Later ids have class `rare`.
  void LoadClasses(const std::string& path, Words classes, Word rare);

  static void Compile(const std::string& arpa, const std::string& binary);

  Result Score(History history, Word word) const;

 private:
  struct KenLM;
  std::unique_ptr<const KenLM> words_, classes_;
};

}  // namespace redraft
