#include "native/bindings.hh"

#include <nanobind/stl/set.h>

#include "neural/guidance/guide.hh"
#include "neural/guidance/restrained.hh"
#include "neural/guidance/typing.hh"

namespace redraft::neural {

void BindGuidance(nb::module_& module) {
  nb::class_<Reading>(module, "Reading").def(nb::init<const Tokens&, Tree&>(), WithoutGil());

  nb::class_<Rewards>(module, "RewardWeights")
      .def(nb::init<std::vector<int>, std::vector<float>>(), "conditions"_a, "weights"_a)
      .def("__call__",
           [](const Rewards& self, const std::vector<float>& features) { return self(features); });

  nb::class_<Guide, Steering>(module, "Guide")
      .def(
          "__init__",
          [](Guide* self, const Spellings& spellings, const Rewards* rewards,
             std::vector<Corpus> corpora, Tokens standing, std::vector<Recent> readings,
             size_t source_length) {
            new (self)
                Guide(spellings,
                      {std::move(corpora), std::move(standing), std::move(readings), source_length},
                      rewards);
          },
          "spellings"_a, "rewards"_a.none(), "corpora"_a, "standing"_a, "readings"_a,
          "source_length"_a, nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def(
          "describe",
          [](Guide& self, Tree& tree, const Tokens& path) {
            const auto lock = tree.Lock();
            auto [scored, features] = self.Describe(path, tree.Predicted(path));
            std::vector<float> log_probs;
            for (Scored each : scored) log_probs.push_back(each.score);
            return std::tuple(TokensOf(scored), log_probs, features);
          },
          WithoutGil());

  nb::class_<Restrained, Steering>(module, "Restrained")
      .def(
          "__init__",
          [](Restrained* self, Steering& steering, const std::set<Tokens>& muted,
             const std::map<Tokens, Tokens>& barred,
             const Tokens& banned) { new (self) Restrained(steering, muted, barred, banned); },
          "steering"_a, "muted"_a, "barred"_a, "banned"_a, nb::keep_alive<1, 2>());

  nb::class_<Typing, Steering>(module, "Typing")
      .def(nb::init<size_t, const std::string&, std::vector<Tokens>, Steering&, const Spellings&>(),
           "whole"_a, "begun"_a, "shown"_a, "steering"_a, "spellings"_a, nb::keep_alive<1, 5>(),
           nb::keep_alive<1, 6>())
      .def_ro_static("WIDTH", &Typing::kWidth);
}

}  // namespace redraft::neural
