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

bool Contains(Tree& tree, const Tokens& path) { return tree.Reach(path).is_predicted(); }

auto Likeliest(Tree& tree, const Tokens& path) { return Pairs(tree.Predicted(path).likeliest()); }

auto LogProbs(Tree& tree, const Tokens& path, const Tokens& tokens) {
  return Pairs(tree.Predicted(path).LogProbs(tokens));
}

auto State(Tree& tree, const Tokens& path) {
  const std::span<const float> state = tree.Predicted(path).state();
  return std::vector(state.begin(), state.end());
}

template <class Result, class... Arguments>
auto Locking(Result (*function)(Tree&, Arguments...)) {
  return [function](Tree& tree, Arguments... arguments) {
    const auto lock = tree.Lock();
    return function(tree, arguments...);
  };
}

template <class Result, class... Arguments>
auto Locking(Result (Tree::*method)(Arguments...)) {
  return [method](Tree& tree, Arguments... arguments) {
    const auto lock = tree.Lock();
    return (tree.*method)(arguments...);
  };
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
      .def_prop_ro("size", &Tree::size)
      .def("__contains__", Locking(Contains), WithoutGil())
      .def("score", Locking(&Tree::Score), "translations"_a, "skip"_a = 0, WithoutGil())
      .def("behind", Locking(&Tree::Behind), WithoutGil())
      .def("prune", Locking(&Tree::Prune), WithoutGil())
      .def("likeliest", Locking(Likeliest), WithoutGil())
      .def("log_probs", Locking(LogProbs), WithoutGil())
      .def("state", Locking(State), WithoutGil());

  nb::class_<Steering>(module, "Steering").def(nb::init());
  nb::class_<Beam>(module, "Beam")
      .def(nb::init<size_t, double>(), "width"_a = 1, "margin"_a = INFINITY)
      .def("search", &Beam::Search, "tree"_a, "steering"_a, "end"_a, "limit"_a,
           "prefix"_a = Tokens(), WithoutGil());
}

}  // namespace redraft::neural
