// Many aligned pairs in three flat arrays, so that they can be read without the GIL.
#pragma once

#include "native/bindings.hh"
#include "native/word.hh"

namespace redraft {

// Each pair's source and target words; its links, as source and target positions in turn; and for
// each pair, how many source words, target words and positions it has. See memory/lesson.py.
using PackedPairs = std::tuple<Array<Word>, Array<int16_t>, Array<int32_t>>;

inline size_t CountPairs(const PackedPairs& pairs) { return std::get<2>(pairs).size() / 3; }

// Calls `visit` with the number, source, target and links of each pair. The GIL is released.
template <class Visit>
void ForEachPair(const PackedPairs& pairs, Visit visit) {
  auto words = View(std::get<0>(pairs));
  auto positions = View(std::get<1>(pairs));
  const auto sizes = View(std::get<2>(pairs));
  const auto take = [](auto& rest, size_t count) {
    Require(count <= rest.size(), "the packed pairs are shorter than their sizes");
    return std::exchange(rest, rest.subspan(count)).first(count);
  };

  const nb::gil_scoped_release without_gil;
  Links links;
  for (size_t n = 0; n < sizes.size() / 3; ++n) {
    const Words source = take(words, sizes[3 * n]), target = take(words, sizes[3 * n + 1]);
    const auto flat = take(positions, sizes[3 * n + 2]);
    links.clear();
    for (size_t i = 1; i < flat.size(); i += 2) links.emplace_back(flat[i - 1], flat[i]);
    visit(n, source, target, links);
  }
}

}  // namespace redraft
