#include "native/bindings.hh"

#include "grammar/cover.hh"
#include "grammar/extractor.hh"
#include "grammar/remainder.hh"
#include "grammar/similar.hh"
#include "native/packed_pairs.hh"

namespace redraft {
namespace {

using Sentence = std::vector<Word>;
using Bounds = std::pair<int, int>;
using Features = std::vector<std::pair<int, float>>;

// Python's view of a rule and a site: the named tuples of rules.py.
using RuleTuple = std::tuple<Sentence, Links, Features, std::vector<int64_t>>;
using SiteTuple = std::pair<Bounds, std::vector<Bounds>>;

Site CheckedSite(const SiteTuple& tuple, const Grammar& grammar) {
  const auto& [span, gaps] = tuple;
  Require(0 <= span.first && span.first < span.second && span.second <= grammar.length,
          "a site is out of range");
  Require(gaps.size() <= kMaxArity, "a site has too many gaps");
  Site site{static_cast<uint32_t>(grammar.sides.size()), {span.first, span.second}, 0, {}};
  int position = span.first;
  for (auto [begin, end] : gaps) {
    Require(position <= begin && begin < end && end <= span.second && Bounds(begin, end) != span,
            "gaps must lie in order inside their site");
    site.gaps[site.arity++] = {begin, position = end};
  }
  return site;
}

Rule CheckedRule(const RuleTuple& tuple, const Site& site, Grammar& grammar) {
  const auto& [target, links, pairs, postedits] = tuple;
  for (Word symbol : target) Require(symbol >= -site.arity && symbol, "bad symbol in a rule");
  for (int k = 0; k < site.arity; ++k)
    Require(std::ranges::count(target, kGap - k) == 1, "a rule must use each gap once");
  RequireLinks(links, site.Terminals().size(), target.size());
  std::vector<Feature> features;
  for (auto [id, value] : pairs) {
    grammar.UseFeature(id);
    features.push_back({id, value});
  }
  return {grammar.Keep(target), grammar.Keep(links), grammar.Keep(features),
          grammar.Keep(postedits)};
}

void AddRules(Grammar& grammar, const std::vector<RuleTuple>& tuples,
              const std::vector<SiteTuple>& places, bool assured) {
  Require(!tuples.empty() && !places.empty(), "rules and sites cannot be empty");
  std::vector<Site> sites;
  for (const SiteTuple& place : places) {
    Site& site = sites.emplace_back(CheckedSite(place, grammar));
    site.assured = assured;
    Require(site.arity == sites[0].arity && site.Terminals().size() == sites[0].Terminals().size(),
            "sites of one source side must have the same symbols");
  }
  std::vector<Rule> rules;
  for (const RuleTuple& tuple : tuples) rules.push_back(CheckedRule(tuple, sites[0], grammar));
  grammar.sides.push_back(grammar.Keep(rules));
  grammar.sites.insert(grammar.sites.end(), sites.begin(), sites.end());
}

RuleTuple ToTuple(const Rule& rule) {
  Features features;
  for (auto [id, value] : rule.features) features.emplace_back(id, value);
  return {{rule.target.begin(), rule.target.end()},
          {rule.links.begin(), rule.links.end()},
          features,
          {rule.postedits.begin(), rule.postedits.end()}};
}

SiteTuple ToTuple(const Site& site) {
  SiteTuple tuple{{site.span.begin, site.span.end}, {}};
  for (Span gap : site.Gaps()) tuple.second.emplace_back(gap.begin, gap.end);
  return tuple;
}

void BindCorpora(nb::module_& module) {
  module.def("pack_pair", [](const Sentence& source, const Sentence& target, const Links& links) {
    std::vector<AlignedToken> tokens;
    AppendPair(source, target, links, tokens);
    return nb::bytes(tokens.data(), tokens.size() * sizeof(AlignedToken));
  });

  module.def("cover", [](const Sentence& sentence, const std::vector<Sentence>& candidates,
                         const std::vector<size_t>& first,
                         size_t limit) { return Cover(sentence, candidates, first, limit); });

  nb::class_<Bitext>(module, "Bitext")
      .def(
          "__init__",
          [](Bitext* self, Array<int64_t> tokens, Array<uint32_t> suffixes) {
            static_assert(sizeof(AlignedToken) == sizeof(int64_t));
            new (self) Bitext({reinterpret_cast<const AlignedToken*>(tokens.data()), tokens.size()},
                              View(suffixes));
          },
          "tokens"_a.noconvert(), "suffixes"_a.noconvert(), nb::keep_alive<1, 2>(),
          nb::keep_alive<1, 3>())
      // Where a phrase's positions begin and end in the suffix array.
      .def("run",
           [](const Bitext& self, const Sentence& phrase) {
             const auto run = self.Positions(phrase);
             const size_t first = run.data() - self.Positions({}).data();
             return std::pair(first, first + run.size());
           })
      .def("similar", [](const Bitext& self, const Sentence& sentence, Array<uint32_t> pair_starts,
                         size_t limit) {
        const nb::gil_scoped_release without_gil;
        return SimilarPairs(sentence, self, View(pair_starts), limit);
      });

  nb::class_<LookupTable>(module, "LookupTable")
      .def(nb::init<>())
      .def("add", [](LookupTable& self, int64_t sequence, const Sentence& source,
                     const Sentence& target, const Links& links,
                     Scopes scopes) { self.Add(sequence, source, target, links, scopes); })
      .def("add_all",
           [](LookupTable& self, const std::vector<int64_t>& sequences, const PackedPairs& pairs,
              const std::vector<Scopes>& scopes) {
             Require(sequences.size() == CountPairs(pairs) && scopes.size() == sequences.size(),
                     "each pair needs one sequence number and its scopes");
             ForEachPair(pairs, [&](size_t n, const auto&... pair) {
               self.Add(sequences[n], pair..., scopes[n]);
             });
           })
      .def("remove", &LookupTable::Remove)
      .def("read_also", &LookupTable::ReadAlso)
      .def(
          "similar",
          [](const LookupTable& self, const Sentence& sentence, size_t limit) {
            return self.Similar(sentence, limit);
          },
          WithoutGil())
      .def("usages", [](const LookupTable& self, Word word, Scopes scopes, size_t limit) {
        std::vector<std::tuple<int64_t, Sentence, Sentence>> usages;
        for (auto& [sequence, sources, targets] :
             LookupTable::View(self, scopes).Usages(word, limit))
          usages.emplace_back(sequence, std::move(sources), std::move(targets));
        return usages;
      });
}

void BindExtraction(nb::module_& module) {
  nb::class_<ExtractionWork>(module, "ExtractionWork")
      .def_ro("occurrences", &ExtractionWork::occurrences)
      .def_ro("match_seconds", &ExtractionWork::match_seconds)
      .def_ro("extract_seconds", &ExtractionWork::extract_seconds)
      .def_ro("score_seconds", &ExtractionWork::score_seconds);

  nb::class_<BitextSample>(module, "BitextSample")
      .def(
          "__init__",
          [](BitextSample* self, const Bitext& bitext, size_t sample_size, size_t rule_limit,
             Word last_class, bool inner_gaps) {
            new (self) BitextSample(bitext, {sample_size, rule_limit, last_class, inner_gaps});
          },
          "bitext"_a, nb::kw_only(), "sample_size"_a = 0, "rule_limit"_a = 0, "last_class"_a = 0,
          "inner_gaps"_a = true, nb::keep_alive<1, 2>())
      .def(
          "prepare", [](BitextSample& self, const Sentence& sentence) { self.Prepare(sentence); },
          WithoutGil());

  module.def(
      "extract_grammar",
      [](const Sentence& sentence, BitextSample& bitext, const LookupTable& postedits,
         const Lexicon& lexicon, Scopes scopes, const LookupTable* draft, size_t lookup_limit) {
        Grammar grammar =
            ExtractGrammar(sentence, {bitext, postedits, scopes, draft, lexicon}, lookup_limit);
        return std::pair(std::move(grammar), bitext.work);
      },
      "sentence"_a, "bitext"_a, "postedits"_a, "lexicon"_a, nb::kw_only(), "scopes"_a = Scopes{},
      "draft"_a = nb::none(), "lookup_limit"_a = 0, WithoutGil());
}

}  // namespace

void BindGrammar(nb::module_& module) {
  BindCorpora(module);
  BindExtraction(module);
  module.attr("FEATURE_NAMES") = FeatureNames();
  module.attr("MAX_SENTENCE") = kMaxSentence;
  module.attr("MAX_ARITY") = kMaxArity;

  nb::class_<Grammar>(module, "Grammar")
      .def(nb::init<int>())
      .def("add", &AddRules, "rules"_a, "sites"_a, "assured"_a = false)
      .def("rule",
           [](const Grammar& self, size_t side, size_t index) {
             Require(index < self.sides.at(side).size(), "no such rule");
             return ToTuple(self.sides[side][index]);
           })
      .def("site", [](const Grammar& self, size_t index) { return ToTuple(self.sites.at(index)); })
      .def("sides",
           [](const Grammar& self) {
             std::vector<std::pair<SiteTuple, std::vector<RuleTuple>>> sides(self.sides.size());
             for (const Site& site : self.sites) {
               auto& [first_site, rules] = sides[site.side];
               if (!rules.empty()) continue;
               first_site = ToTuple(site);
               for (const Rule& rule : self.sides[site.side]) rules.push_back(ToTuple(rule));
             }
             return sides;
           })
      .def(
          "remainder",
          [](const Grammar& self, const Sentence& prefix, const std::vector<bool>& covered,
             Word last_class) { return Remainder(self, prefix, covered, last_class); },
          nb::keep_alive<0, 1>(), WithoutGil())
      .def("target_words",
           [](const Grammar& self) {
             Sentence words;
             for (SourceSide side : self.sides)
               for (const Rule& rule : side)
                 std::ranges::copy_if(rule.target, std::back_inserter(words),
                                      [](Word w) { return w > 0; });
             std::ranges::sort(words);
             words.erase(std::ranges::unique(words).begin(), words.end());
             return words;
           })
      .def("census", [](const Grammar& self) {
        std::array<size_t, 3> census{};
        for (SourceSide side : self.sides) {
          for (const Rule& rule : side)
            ++census[0], census[1] += rule.is_new, census[2] += !rule.postedits.empty();
        }
        return census;
      });
}

}  // namespace redraft
