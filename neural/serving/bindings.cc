#include "native/bindings.hh"

#include "neural/serving/search.hh"
#include "neural/serving/spellings.hh"

namespace redraft::neural {
namespace {

using Members =
    std::vector<std::tuple<std::shared_ptr<const Decoder>, std::shared_ptr<const Matrix>, float>>;

std::vector<std::pair<Token, float>> Pairs(std::span<const Scored> scored) {
  std::vector<std::pair<Token, float>> pairs;
  for (const auto& [token, score] : scored) pairs.emplace_back(token, score);
  return pairs;
}

}  // namespace

void BindServing(nb::module_& module) {
  nb::class_<Spellings>(module, "Spellings")
      .def(nb::init<std::vector<std::string>, Token, Token>(), "pieces"_a, "end"_a, "unknown"_a);

  nb::class_<Tree>(module, "Tree", nb::is_weak_referenceable())
      .def("__init__",
           [](Tree* self, const Members& given, const Tokens& start) {
             std::vector<Member> members;
             for (const auto& [decoder, source, weight] : given) {
               members.push_back({decoder, source, weight});
             }
             new (self) Tree(std::move(members), start);
           })
      .def_prop_ro("passes", &Tree::passes)
      .def("__contains__",
           [](Tree& self, const Tokens& path) { return self.Reach(path).is_predicted(); })
      .def("score", &Tree::Score, "translations"_a, "skip"_a = 0, WithoutGil())
      .def("behind", &Tree::Behind, WithoutGil())
      .def("prune", &Tree::Prune)
      .def(
          "likeliest",
          [](Tree& self, const Tokens& path) { return Pairs(self.Predicted(path).likeliest()); },
          WithoutGil())
      .def(
          "log_probs",
          [](Tree& self, const Tokens& path, const Tokens& tokens) {
            return Pairs(self.Predicted(path).LogProbs(tokens));
          },
          WithoutGil())
      .def(
          "state",
          [](Tree& self, const Tokens& path) {
            const std::span<const float> state = self.Predicted(path).state();
            return std::vector(state.begin(), state.end());
          },
          WithoutGil());

  nb::class_<Steering>(module, "Steering").def(nb::init());
  nb::class_<Beam>(module, "Beam")
      .def(nb::init<size_t, double>(), "width"_a = 1, "margin"_a = INFINITY)
      .def("search", &Beam::Search, "tree"_a, "steering"_a, "end"_a, "limit"_a,
           "prefix"_a = Tokens(), WithoutGil());
}

}  // namespace redraft::neural
