// The features that native code computes. Python numbers its own from kNativeFeatures on.
#pragma once

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/pattern.hh"

namespace redraft {

// A feature's id follows from the place of its name in these lists.

// Denkowski's six count features. They come once for all data and once per scope.
inline constexpr auto kCountNames = std::to_array<std::string_view>(
    {"CoherentP", "Count", "SampleCount", "SingletonF", "SingletonFE", "PostEditSupport"});
inline constexpr auto kSingleNames = std::to_array<std::string_view>(
    {"MaxLexEgivenF", "MaxLexFgivenE", "Deletions", "DeletionCost", "Insertions", "InsertionCost",
     "Inversion", "Draft.Support", "Prefix.Typed", "Prefix.Missed", "Prefix.End", "Arity0",
     "Arity1", "Arity2", "Glue", "WordPenalty", "LanguageModel", "LanguageModelOOV", "ClassModel"});
// Adaptive language models: of the workspace, the document, the near matches, the draft, and the
// similar pairs of the bitext.
inline constexpr auto kCacheNames =
    std::to_array<std::string_view>({"Workspace", "Document", "Match", "Draft", "Similar"});

inline constexpr int kCountFeatures = kCountNames.size();
inline constexpr int kCaches = kCacheNames.size();
inline constexpr int kOrder = 4;
inline constexpr int kCacheFeatures = 1 + kOrder;  // Its gain, and n-grams seen, by order.
inline constexpr int kFirstSingleFeature = kCountFeatures * (1 + kScopes);
inline constexpr int kFirstCacheFeature = kFirstSingleFeature + kSingleNames.size();
inline constexpr int kNativeFeatures = kFirstCacheFeature + kCaches * kCacheFeatures;

// A name that is in neither list stops the build.
consteval int FeatureId(std::string_view name) {
  if (auto at = std::ranges::find(kCountNames, name); at != kCountNames.end())
    return at - kCountNames.begin();
  if (auto at = std::ranges::find(kSingleNames, name); at != kSingleNames.end())
    return kFirstSingleFeature + (at - kSingleNames.begin());
  throw std::invalid_argument("no such feature");
}

inline constexpr int kCoherentP = FeatureId("CoherentP");
inline constexpr int kCount = FeatureId("Count");
inline constexpr int kSampleCount = FeatureId("SampleCount");
inline constexpr int kSingletonF = FeatureId("SingletonF");
inline constexpr int kSingletonFE = FeatureId("SingletonFE");
inline constexpr int kPostEditSupport = FeatureId("PostEditSupport");
inline constexpr int kMaxLexEGivenF = FeatureId("MaxLexEgivenF");
inline constexpr int kMaxLexFGivenE = FeatureId("MaxLexFgivenE");
inline constexpr int kDeletions = FeatureId("Deletions");  // Source words with no link.
inline constexpr int kDeletionCost = FeatureId("DeletionCost");
inline constexpr int kInsertions = FeatureId("Insertions");  // Target words with no link.
inline constexpr int kInsertionCost = FeatureId("InsertionCost");
inline constexpr int kInversion = FeatureId("Inversion");
inline constexpr int kDraftSupport = FeatureId("Draft.Support");
inline constexpr int kPrefixTyped = FeatureId("Prefix.Typed");  // Target words that a prefix holds.
inline constexpr int kPrefixMissed = FeatureId("Prefix.Missed");  // Those that it replaces.
inline constexpr int kPrefixEnd = FeatureId("Prefix.End");
inline constexpr int kArity = FeatureId("Arity0");  // A rule's arity is added to this.
inline constexpr int kGlue = FeatureId("Glue");
inline constexpr int kWordPenalty = FeatureId("WordPenalty");
inline constexpr int kLanguageModel = FeatureId("LanguageModel");
inline constexpr int kLanguageModelOov = FeatureId("LanguageModelOOV");
inline constexpr int kClassModel = FeatureId("ClassModel");
static_assert(kArity + kMaxNonterminals == FeatureId("Arity2"));

struct Feature {
  int id;
  float value;
};

inline std::vector<std::string> FeatureNames() {
  std::vector<std::string> names;
  for (std::string scope : {"", "Document.", "Translator.", "Domain."})
    for (auto name : kCountNames) names.push_back(scope + std::string(name));
  names.insert(names.end(), kSingleNames.begin(), kSingleNames.end());
  for (auto cache : kCacheNames)
    for (auto name : {".LanguageModel", ".Unigrams", ".Bigrams", ".Trigrams", ".Fourgrams"})
      names.push_back(std::string(cache) + name);
  return names;
}

}  // namespace redraft
