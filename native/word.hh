// Words as integers, and hashes of sequences of them.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace redraft {

// An index into a Vocabulary. In a rule, negative values stand for nonterminals.
using Word = int32_t;
using Words = std::span<const Word>;

// Ends a sentence in a corpus. To a language model it is <s> as context and </s> as a word;
// to the lexicon it is NULL.
inline constexpr Word kBoundary = 0;

// A source position and a target position.
using Link = std::pair<int, int>;
using Links = std::vector<Link>;

// Sequences are told apart by a 64-bit hash alone, as in KenLM.
inline constexpr uint64_t kEmptyHash = 0x243f6a8885a308d3;

constexpr uint64_t Hash(uint64_t hash, int64_t next) {
  hash = (hash ^ static_cast<uint64_t>(next)) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 29);
}

constexpr uint64_t Hash(Words words, uint64_t hash = kEmptyHash) {
  for (Word word : words) hash = Hash(hash, word);
  return hash;
}

// Guards the boundary with Python, where it raises ValueError.
inline void Require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

inline void RequireWords(Words words) {
  for (Word word : words) Require(word > kBoundary, "word ids must be positive");
}

inline void RequireLinks(const Links& links, int source_size, int target_size) {
  for (auto [i, j] : links)
    Require(0 <= i && i < source_size && 0 <= j && j < target_size, "a link is out of range");
}

}  // namespace redraft
