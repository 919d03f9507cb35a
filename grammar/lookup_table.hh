// Aligned post-edits, indexed by source word.
//
// Rules are extracted on demand, as from the bitext: expanding a post-edit into all of its rules
// would take thousands of entries. Results depend on sequence numbers alone, never on the order
// of calls to Add and Remove. A shared table's post-edits count as older than its own, and as in no
// scope.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "grammar/corpus.hh"
#include "native/layers.hh"

namespace redraft {

// The ids of a document, a translator and a domain.
using Scopes = std::array<int32_t, kScopes>;

class LookupTable : public Layered<LookupTable> {
 public:
  // What one post-edit made of a source word.
  struct Usage {
    int64_t sequence;
    std::vector<Word> sources;  // Other words that share its targets.
    std::vector<Word> targets;
  };

  // The table as one request sees it. A sample is the newest occurrences overall and in each scope.
  class View : public Corpus {
   public:
    View(const LookupTable& table, Scopes scopes);

    std::optional<Matches> Find(Words phrase, size_t limit) const override;
    std::vector<Occurrence> Sample(std::span<const Occurrence> occurrences,
                                   size_t limit) const override;

    // The linked uses among a sample of a word's occurrences, newest first.
    std::vector<Usage> Usages(Word word, size_t limit) const;

   private:
    class Quotas;
    const LookupTable& table_;
    Scopes scopes_;
    std::array<int64_t, kScopes> oldest_;  // Where the search for each scope can stop.
  };

  void Add(int64_t sequence, Words source, Words target, const Links& links, Scopes scopes);
  void Remove(int64_t sequence);

  int64_t Sequence(uint32_t segment) const { return At(segment).sequence; }

  // The post-edits whose sources overlap most with a sentence: candidates for a near match.
  // It looks at its own layer alone.
  std::vector<int64_t> Similar(Words sentence, size_t limit) const;

 private:
  struct Entry {
    int64_t sequence;
    Scopes scopes;
    int32_t source_size;
    std::vector<AlignedToken> tokens;  // After one leading boundary.
  };
  struct Posting {
    uint32_t segment;
    uint32_t position;
  };

  // Segments are numbered through all layers, starting with its own.
  const Entry& At(uint32_t segment) const;
  std::span<const Posting> Postings(Word word) const;
  auto BySequence() const {
    return [this](const Posting& posting) { return segments_[posting.segment].sequence; };
  }

  std::vector<Entry> segments_;
  std::vector<uint32_t> free_slots_;
  std::unordered_map<int64_t, uint32_t> slots_;
  std::unordered_map<int32_t, int64_t> oldest_;              // No post-edit of the scope is older.
  std::unordered_map<Word, std::vector<Posting>> postings_;  // Oldest first.
};

}  // namespace redraft
