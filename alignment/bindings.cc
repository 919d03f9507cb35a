#include "native/bindings.hh"

#include "alignment/forced_aligner.hh"
#include "alignment/lexicon.hh"
#include "native/packed_pairs.hh"

namespace redraft {
namespace {

using Sentence = std::vector<Word>;

std::span<const Marginal> Marginals(const Array<int32_t>& pairs) {
  return {reinterpret_cast<const Marginal*>(pairs.data()), pairs.size() / 2};
}

}  // namespace

void BindAlignment(nb::module_& module) {
  nb::class_<Lexicon>(module, "Lexicon")
      .def(
          "__init__",
          [](Lexicon* self, Array<int64_t> row_starts, Array<Word> targets, Array<int32_t> counts,
             Array<int32_t> source_marginals, Array<int32_t> target_marginals) {
            new (self) Lexicon({View(row_starts), View(targets), View(counts),
                                Marginals(source_marginals), Marginals(target_marginals)});
          },
          "row_starts"_a.noconvert(), "targets"_a.noconvert(), "counts"_a.noconvert(),
          "source_marginals"_a.noconvert(), "target_marginals"_a.noconvert(),
          nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>(),
          nb::keep_alive<1, 5>(), nb::keep_alive<1, 6>())
      .def("add", [](Lexicon& self, const Sentence& source, const Sentence& target,
                     const Links& links) { self.Add(source, target, links); })
      .def("add_all",
           [](Lexicon& self, const PackedPairs& pairs) {
             ForEachPair(pairs, [&](size_t, const auto&... pair) { self.Add(pair...); });
           })
      .def("remove", [](Lexicon& self, const Sentence& source, const Sentence& target,
                        const Links& links) { self.Remove(source, target, links); })
      .def("read_also", &Lexicon::ReadAlso)
      .def("count", &Lexicon::Count)
      .def("source_count", [](const Lexicon& self, Word word) { return self.Source(word).links; })
      .def("target_count", [](const Lexicon& self, Word word) { return self.Target(word).links; });

  module.def(
      "force_align",
      [](const Sentence& source, const Sentence& target, const Lexicon& lexicon,
         const Vocabulary& vocabulary, const Links& anchors, Word last_class,
         const std::vector<std::array<int, 4>>& zones, const std::vector<float>& affinities,
         bool is_prefix) {
        const auto align = is_prefix ? AlignPrefix : ForceAlign;
        return align(source, target, {anchors, last_class, zones, affinities}, lexicon, vocabulary);
      },
      "source"_a, "target"_a, "lexicon"_a, "vocabulary"_a, "anchors"_a, "last_class"_a, "zones"_a,
      "affinities"_a = std::vector<float>(), "is_prefix"_a = false, WithoutGil());
}

}  // namespace redraft
