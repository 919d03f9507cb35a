#include "decoder/lm/static_model.hh"

#include "lm/model.hh"

namespace redraft {
namespace {

// About what a real model gives a word, so that tuned weights still balance the word penalty.
constexpr float kUniformLog10 = -3;

lm::ngram::Config QuietConfig() {
  lm::ngram::Config config;
  config.messages = nullptr;
  config.load_method = util::LAZY;
  return config;
}

}  // namespace

struct StaticModel::KenLM {
  KenLM(const std::string& path, Word vocabulary_size) : model(path.c_str(), QuietConfig()) {
    indices.push_back(model.GetVocabulary().BeginSentence());
    for (Word word = kBoundary + 1; word < vocabulary_size; ++word)
      indices.push_back(model.GetVocabulary().Index(std::to_string(word)));
  }

  lm::WordIndex Index(size_t word) const {
    return word < indices.size() ? indices[word] : lm::kUNK;
  }

  lm::ngram::ProbingModel model;
  std::vector<lm::WordIndex> indices;
};

StaticModel::StaticModel() = default;
StaticModel::~StaticModel() = default;

StaticModel::StaticModel(const std::string& path, Word vocabulary_size)
    : kenlm_(std::make_unique<KenLM>(path, vocabulary_size)) {}

void StaticModel::Compile(const std::string& arpa, const std::string& binary) {
  lm::ngram::Config config = QuietConfig();
  config.write_mmap = binary.c_str();
  config.write_method = lm::ngram::Config::WRITE_AFTER;
  config.include_vocab = false;
  lm::ngram::ProbingModel(arpa.c_str(), config);
}

StaticModel::Result StaticModel::Score(History history, Word word) const {
  if (!kenlm_) return {kUniformLog10, false, 0};
  std::array<lm::WordIndex, History::kCapacity> context;
  const int size = history.size();
  for (int i = 0; i < size; ++i) context[i] = kenlm_->Index(history.words[i]);
  const lm::WordIndex index =
      word == kBoundary ? kenlm_->model.GetVocabulary().EndSentence() : kenlm_->Index(word);
  lm::ngram::State next;
  const float probability =
      kenlm_->model.FullScoreForgotState(context.data(), context.data() + size, index, next).prob;
  return {probability, index == lm::kUNK, next.length};
}

}  // namespace redraft
