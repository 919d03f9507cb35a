#include "grammar/remainder.hh"

#include "native/flat_map.hh"

namespace redraft {
namespace {

class Trimmer {
 public:
  Trimmer(Words prefix, Word last_class, Grammar& storage)
      : last_typed_(prefix.empty() ? kBoundary : prefix.back()),
        last_class_(last_class),
        storage_(storage) {
    for (Word word : prefix) typed_[Hash(kEmptyHash, word)] = true;
  }

  // `done` says which of the rule's source words are covered.
  Rule Trim(const Rule& rule, const std::vector<bool>& done) {
    const int size = rule.target.size();
    roles_.assign(size, kUnlinked);
    for (auto [i, j] : rule.links) roles_[j] = std::max(roles_[j], done[i] ? kDone : kOpen);
    const auto [reached, is_exact] = Reached(rule, done);

    target_.clear();
    moved_.assign(size, -1);
    float typed = 0, missed = 0;
    bool beyond_gap = false;
    for (int j = 0; j < size; ++j) {
      const Word word = rule.target[j];
      beyond_gap |= word < 0 && j > reached;
      // Past where the prefix has got to, `klicken Sie` still owes `Sie`, and `fügen X hinzu`
      // `hinzu`.
      const bool is_owed =
          j > reached &&
          (roles_[j] == kUnlinked ||
           (word > last_class_ && (is_exact || (beyond_gap && IsSecondPart(rule, j)))));
      if (word < 0 || roles_[j] == kOpen || is_owed) {
        moved_[j] = target_.size();
        target_.push_back(word);
      } else {
        ++(WasTyped(word) ? typed : missed);
      }
    }

    links_.clear();
    for (auto [i, j] : rule.links)
      if (moved_[j] >= 0) links_.emplace_back(i, moved_[j]);
    features_.assign(rule.features.begin(), rule.features.end());
    features_.insert(
        features_.end(),
        {{kPrefixTyped, typed}, {kPrefixMissed, missed}, {kPrefixEnd, 1.f * is_exact}});
    return {storage_.Keep(target_), storage_.Keep(links_), storage_.Keep(features_),
            rule.postedits};
  }

 private:
  enum Role { kUnlinked, kDone, kOpen };  // Of a target word, by the source words that it has.

  bool WasTyped(Word word) const { return typed_.Get(Hash(kEmptyHash, word)); }

  // Whether a target word is yet to be typed, and shares a source word with one that was.
  bool IsSecondPart(const Rule& rule, int j) const {
    if (WasTyped(rule.target[j])) return false;
    for (Link own : rule.links)
      for (Link other : rule.links)
        if (own.second == j && own.first == other.first && WasTyped(rule.target[other.second]))
          return true;
    return false;
  }

  // The last target position that the prefix has passed, and whether it ends just there.
  std::pair<int, bool> Reached(const Rule& rule, const std::vector<bool>& done) const {
    int exact = -1, last_typed = -1, last_done = -1;
    bool opened = false;
    for (int j = 0; j < std::ssize(rule.target); ++j) {
      const Word word = rule.target[j];
      opened |= roles_[j] == kOpen;
      if (word == last_typed_ && (roles_[j] == kDone || !opened)) exact = j;
      if (roles_[j] != kDone) continue;
      last_done = j;
      if (WasTyped(word)) last_typed = j;
    }
    if (exact >= 0 && exact >= last_typed) return {exact, true};
    if (last_typed >= 0 &&
        std::ranges::any_of(rule.target.subspan(last_typed), [](Word w) { return w < 0; }))
      return {last_typed, false};
    return {std::ranges::count(done, false) ? last_done : std::ssize(rule.target), false};
  }

  Word last_typed_, last_class_;
  Grammar& storage_;
  FlatMap<bool> typed_;

  std::vector<Role> roles_;
  std::vector<int> moved_;  // The new position of each target symbol.
  std::vector<Word> target_;
  Links links_;
  std::vector<Feature> features_;
};

}  // namespace

Grammar Remainder(const Grammar& grammar, Words prefix, const std::vector<bool>& covered,
                  Word last_class) {
  Require(std::ssize(covered) == grammar.length, "each source word needs a flag");
  Grammar rest(grammar.length);
  rest.feature_count = grammar.feature_count;
  rest.sides = grammar.sides;
  rest.sites = grammar.sites;

  Trimmer trimmer(prefix, last_class, rest);
  FlatMap<uint32_t> trimmed;  // Sides, by the side that they come from and its covered words.
  std::vector<bool> done;
  std::vector<Rule> rules;
  for (Site& site : rest.sites) {
    uint64_t key = Hash(kEmptyHash, site.side);
    done.clear();
    site.ForEachTerminal([&](int i) { done.push_back(covered[i]), key = Hash(key, covered[i]); });
    if (!std::ranges::count(done, true)) continue;
    auto [side, is_new] = trimmed.Insert(key);
    if (is_new) {
      rules.clear();
      for (const Rule& rule : grammar.sides[site.side]) rules.push_back(trimmer.Trim(rule, done));
      side = rest.sides.size();
      rest.sides.push_back(rest.Keep(rules));
    }
    site.side = side;
  }
  return rest;
}

}  // namespace redraft
