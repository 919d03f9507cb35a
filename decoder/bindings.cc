#include "native/bindings.hh"

#include "decoder/decoder.hh"
#include "native/packed_pairs.hh"

namespace redraft {
namespace {

using Sentence = std::vector<Word>;
using Bounds = std::pair<int16_t, int16_t>;

History After(const Sentence& words) {
  RequireWords(words);
  History history = History().Then(kBoundary);
  for (Word word : words) history = history.Then(word);
  return history;
}

void BindModels(nb::module_& module) {
  nb::class_<StaticModel>(module, "StaticModel")
      .def(nb::init<>())
      .def(nb::init<const std::string&, Word>())
      .def("load_classes", [](StaticModel& self, const std::string& path, const Sentence& classes,
                              Word rare) { self.LoadClasses(path, classes, rare); })
      .def_static("compile", &StaticModel::Compile, WithoutGil())
      .def("log10_probability", [](const StaticModel& self, const Sentence& before, Word word) {
        return self.Score(After(before), word).log10_probability;
      });

  nb::class_<CacheModel>(module, "CacheModel")
      .def(
          "__init__",
          [](CacheModel* self, const std::vector<Sentence>& sentences) {
            size_t words = 0;
            for (const Sentence& sentence : sentences) words += sentence.size();
            CacheModel model(words);
            for (const Sentence& sentence : sentences) model.Add(sentence);
            new (self) CacheModel(std::move(model));
          },
          "sentences"_a = nb::list(), WithoutGil())
      .def("snapshot", &CacheModel::Snapshot)
      .def("read_also", &CacheModel::ReadAlso)
      .def("add", [](CacheModel& self, const Sentence& sentence) { self.Add(sentence); })
      // The GIL is released, so this is only for a model that has no snapshot yet.
      .def("add_targets",
           [](CacheModel& self, const PackedPairs& pairs) {
             ForEachPair(pairs,
                         [&](size_t, Words, Words target, const Links&) { self.Add(target); });
           })
      .def("remove", [](CacheModel& self, const Sentence& sentence) { self.Remove(sentence); })
      .def("probability", [](const CacheModel& self, const Sentence& before, Word word) {
        return self.Score(After(before), word).probability;
      });
}

}  // namespace

void BindDecoder(nb::module_& module) {
  BindModels(module);

  nb::class_<RuleUse>(module, "RuleUse")
      .def_ro("side", &RuleUse::side)
      .def_ro("index", &RuleUse::index)
      .def_ro("site", &RuleUse::site)
      .def_ro("target_positions", &RuleUse::target_positions);

  nb::class_<Derivation>(module, "Derivation")
      .def_ro("words", &Derivation::words)
      .def_ro("links", &Derivation::links)
      .def_ro("rules", &Derivation::rules)
      .def_ro("score", &Derivation::score)
      .def_prop_ro("features", [](const Derivation& self) {
        return nb::ndarray<nb::numpy, const float>(self.features.data(), {self.features.size()});
      });

  module.def(
      "decode",
      [](const Grammar& grammar, Array<float> weights, const StaticModel& model,
         const std::vector<std::optional<const CacheModel*>>& given, int k, size_t pop_limit,
         float beam, const std::vector<Bounds>& zones,
         const std::vector<std::pair<Bounds, Sentence>>& terms, const Sentence& prefix) {
        Require(given.size() <= kCaches, "too many cache models");
        Caches caches{};
        for (size_t c = 0; c < given.size(); ++c) caches[c] = given[c].value_or(nullptr);
        SearchOptions options{pop_limit, beam, {}, {}, After(prefix)};
        for (auto [begin, end] : zones) options.zones.emplace_back(begin, end);
        for (const auto& [span, target] : terms)
          options.terms.push_back({{span.first, span.second}, target});
        const nb::gil_scoped_release without_gil;
        Decoding decoding = Decode(grammar, View(weights), model, caches, options, k);
        return std::pair(std::move(decoding.derivations), decoding.scored);
      },
      "grammar"_a, "weights"_a, "model"_a, nb::kw_only(), "caches"_a = nb::list(), "k"_a = 1,
      "pop_limit"_a = 200, "beam"_a = INFINITY, "zones"_a = nb::list(), "terms"_a = nb::list(),
      "prefix"_a = nb::list());
}

}  // namespace redraft
