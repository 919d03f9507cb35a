#include "decoder/lm/static_model.hh"

#include <numeric>

#include "lm/model.hh"

#ifdef _WIN32
#include <windows.h>
#endif

namespace redraft {
namespace {

// About what a real model gives a word, so that tuned weights still balance the word penalty.
constexpr float kUniformLog10 = -3, kUniformClassLog10 = -1.7;

// Python's strings arrive as UTF-8, but on Windows KenLM opens files by the system's code page.
std::string SystemPath(const std::string& path) {
#ifdef _WIN32
  std::wstring wide(path.size() + 1, 0);
  MultiByteToWideChar(CP_UTF8, 0, path.c_str(), -1, wide.data(), wide.size());
  std::string narrow(4 * wide.size(), 0);
  WideCharToMultiByte(CP_ACP, 0, wide.c_str(), -1, narrow.data(), narrow.size(), nullptr, nullptr);
  return narrow.c_str();
#else
  return path;
#endif
}

lm::ngram::Config QuietConfig() {
  lm::ngram::Config config;
  config.messages = nullptr;
  config.load_method = util::LAZY;
  return config;
}

}  // namespace

struct StaticModel::KenLM {
  // The file knows word id i as `names[i]`, and all later ids as `unknown_name`.
  KenLM(const std::string& path, Words names, Word unknown_name)
      : model(SystemPath(path).c_str(), QuietConfig()), unknown(Find(unknown_name)) {
    indices.push_back(model.GetVocabulary().BeginSentence());
    for (size_t word = kBoundary + 1; word < names.size(); ++word)
      indices.push_back(Find(names[word]));
  }

  lm::WordIndex Find(Word name) const { return model.GetVocabulary().Index(std::to_string(name)); }
  lm::WordIndex Index(size_t word) const { return word < indices.size() ? indices[word] : unknown; }

  float Score(History history, Word word, lm::ngram::State& next) const {
    std::array<lm::WordIndex, History::kCapacity> context;
    const int size = history.size();
    for (int i = 0; i < size; ++i) context[i] = Index(history.words[i]);
    const auto index = word == kBoundary ? model.GetVocabulary().EndSentence() : Index(word);
    return model.FullScoreForgotState(context.data(), context.data() + size, index, next).prob;
  }

  lm::ngram::ProbingModel model;
  lm::WordIndex unknown;
  std::vector<lm::WordIndex> indices;
};

StaticModel::StaticModel() = default;
StaticModel::~StaticModel() = default;

StaticModel::StaticModel(const std::string& path, Word vocabulary_size) {
  std::vector<Word> names(std::max(vocabulary_size, 0));
  std::iota(names.begin(), names.end(), 0);
  words_ = std::make_unique<KenLM>(path, names, vocabulary_size);
}

void StaticModel::LoadClasses(const std::string& path, Words classes, Word rare) {
  classes_ = std::make_unique<KenLM>(path, classes, rare);
}

void StaticModel::Compile(const std::string& arpa, const std::string& binary) {
  lm::ngram::Config config = QuietConfig();
  const std::string out = SystemPath(binary);
  config.write_mmap = out.c_str();
  config.write_method = lm::ngram::Config::WRITE_AFTER;
  config.include_vocab = false;
  lm::ngram::ProbingModel(SystemPath(arpa).c_str(), config);
}

StaticModel::Result StaticModel::Score(History history, Word word) const {
  if (!words_) return {kUniformLog10, kUniformClassLog10, false, 0};
  lm::ngram::State next, next_class{};
  const float probability = words_->Score(history, word, next);
  const float of_class = classes_ ? classes_->Score(history, word, next_class) : 0;
  return {probability, of_class, words_->Index(word) == lm::kUNK,
          std::max(next.length, next_class.length)};
}

}  // namespace redraft
