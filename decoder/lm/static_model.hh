// The bitext's language model: KenLM, queried by the engine's word ids.
//
// The model's words are those ids in decimal, so no text can be mistaken for ARPA syntax.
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
    bool is_oov;
    int context;  // How many words, this one included, the next query needs.
  };

  // Without a file every word is equally likely.
  StaticModel();
  // Maps a file made by Compile. Ids from `vocabulary_size` on are unknown to it.
  StaticModel(const std::string& path, Word vocabulary_size);
  ~StaticModel();

  static void Compile(const std::string& arpa, const std::string& binary);

  Result Score(History history, Word word) const;

 private:
  struct KenLM;
  std::unique_ptr<const KenLM> kenlm_;
};

}  // namespace redraft
