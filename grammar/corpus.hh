// What the matcher needs of a body of aligned text.
#pragma once

#include <optional>
#include <vector>

#include "grammar/pattern.hh"

namespace redraft {

struct Matches {
  std::vector<Occurrence> occurrences;
  double coverage = 1;  // The share of all occurrences that these are.

  // From the whole corpus, and not just from a sample.
  bool is_absent() const { return occurrences.empty() && coverage == 1; }
};

class Corpus {
 public:
  virtual ~Corpus() = default;

  // A sample of the occurrences of a phrase, or nullopt if such phrases are not indexed.
  // Single words always are. Here and below, a limit of zero means all.
  virtual std::optional<Matches> Find(Words phrase, size_t limit) const = 0;

  // A sample of some occurrences, in their order, with `origins` set.
  virtual std::vector<Occurrence> Sample(std::span<const Occurrence> occurrences,
                                         size_t limit) const = 0;
};

}  // namespace redraft
