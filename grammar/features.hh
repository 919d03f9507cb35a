// The features that native code computes. Python numbers its own from kNativeFeatures on.
#pragma once

#include <string>
#include <vector>

#include "grammar/pattern.hh"

namespace redraft {

// The six count features of Denkowski's slides. They come once for all data and once per scope.
enum CountFeature {
  kCoherentP,
  kCount,
  kSampleCount,
  kSingletonF,
  kSingletonFE,
  kPostEditSupport,
  kCountFeatures,
};

// Adaptive language models: of the workspace, the document, the near matches, the draft, and the
// similar pairs of the bitext.
inline constexpr int kCaches = 5;
inline constexpr int kOrder = 4;
inline constexpr int kCacheFeatures = 1 + kOrder;  // Its gain, and n-grams seen, by order.

enum FeatureId {
  kMaxLexEGivenF = kCountFeatures * (1 + kScopes),
  kMaxLexFGivenE,
  kDeletions,  // Source words with no link.
  kDeletionCost,
  kInsertions,  // Target words with no link.
  kInsertionCost,
  kInversion,
  kDraftSupport,
  kPrefixTyped,  // Target words that a prefix holds, and that it replaces.
  kPrefixMissed,
  kPrefixEnd,
  kArity,  // One each for 0, 1 and 2.
  kGlue = kArity + 1 + kMaxNonterminals,
  kWordPenalty,
  kLanguageModel,
  kLanguageModelOov,
  kClassModel,
  kFirstCacheFeature,
  kNativeFeatures = kFirstCacheFeature + kCaches * kCacheFeatures,
};

struct Feature {
  int id;
  float value;
};

inline std::vector<std::string> FeatureNames() {
  std::vector<std::string> names;
  for (std::string scope : {"", "Document.", "Translator.", "Domain."})
    for (auto name :
         {"CoherentP", "Count", "SampleCount", "SingletonF", "SingletonFE", "PostEditSupport"})
      names.push_back(scope + name);
  names.insert(names.end(),
               {"MaxLexEgivenF", "MaxLexFgivenE", "Deletions", "DeletionCost", "Insertions",
                "InsertionCost", "Inversion", "Draft.Support", "Prefix.Typed", "Prefix.Missed",
                "Prefix.End", "Arity0", "Arity1", "Arity2", "Glue", "WordPenalty", "LanguageModel",
                "LanguageModelOOV", "ClassModel"});
  for (std::string cache : {"Workspace.", "Document.", "Match.", "Draft.", "Similar."})
    for (auto name : {"LanguageModel", "Unigrams", "Bigrams", "Trigrams", "Fourgrams"})
      names.push_back(cache + name);
  return names;
}

}  // namespace redraft
