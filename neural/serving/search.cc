#include "neural/serving/search.hh"

#include <algorithm>
#include <tuple>

namespace redraft::neural {
namespace {

constexpr size_t kAlike = 3;  // Tokens.

struct Hypothesis {
  double score;
  Tokens tokens;
  Node* node;  // Its own if it is live, and until then its parent's.
};

bool IsBetter(const Hypothesis& a, const Hypothesis& b) {
  return std::tie(a.score, a.tokens) > std::tie(b.score, b.tokens);
}

// Hypotheses that end alike go on alike, so only the better one is worth its place.
bool EndAlike(std::span<const Token> a, std::span<const Token> b) {
  return std::ranges::equal(a.last(std::min(kAlike, a.size())), b.last(std::min(kAlike, b.size())));
}

class Searching : public Decoding {
 public:
  Searching(Beam beam, Tree& tree, Steering& steering, Token end, size_t limit,
            const Tokens& prefix)
      : Decoding(tree),
        beam_(beam),
        tree_(tree),
        steering_(steering),
        end_(end),
        limit_(limit),
        prefix_(prefix),
        live_{{0, prefix, &tree.Reach(prefix)}} {
    Advance();  // An earlier search may have left all that this one needs.
  }

  int rows() const override { return static_cast<int>(live_.size()); }

  Tokens Best() const {
    const auto quality = [&](const Hypothesis& it) {
      return std::pair(it.tokens.back() == end_, it.score / (it.tokens.size() - prefix_.size()));
    };
    return done_.empty() ? prefix_ : std::ranges::max(done_, {}, quality).tokens;
  }

 private:
  // The live nodes, and what may follow them. The steering seldom guesses right for several.
  void Want(std::vector<Node*>& nodes, bool has_room) override {
    for (const Hypothesis& each : live_) nodes.push_back(each.node);
    if (!has_room) return;
    for (const Hypothesis& each : live_) {
      std::ranges::copy(tree_.Echo(*each.node), std::back_inserter(nodes));
    }
    if (live_.size() > 1) return;
    Node* node = live_.front().node;
    Tokens path = live_.front().tokens;
    for (Token token : steering_.Guess(path)) {
      if (token == end_ || path.size() >= limit_) break;
      path.push_back(token);
      nodes.push_back(node = &tree_.Guess(*node, token));
    }
  }

  void Advance() override {
    const auto is_known = [&](const Hypothesis& it) { return it.node->is_predicted(); };
    while (!live_.empty() && std::ranges::all_of(live_, is_known)) Keep(Extensions());
    is_done = live_.empty();
  }

  // The best first, as many as the beam has room for.
  std::vector<Hypothesis> Extensions() {
    std::vector<Hypothesis> all, kept;
    for (const auto& [score, path, node] : live_) {
      std::vector<Scored> choices = steering_.Choices(path, *node);
      std::ranges::stable_sort(choices, std::greater(), &Scored::score);
      for (Scored choice : std::span(choices).first(std::min(beam_.width, choices.size()))) {
        all.push_back({score + choice.score, path, node});
        all.back().tokens.push_back(choice.token);
      }
    }
    std::ranges::stable_sort(all, IsBetter);
    for (Hypothesis& each : all) {
      const auto is_alike = [&](const Hypothesis& it) { return EndAlike(it.tokens, each.tokens); };
      if (kept.size() + done_.size() < beam_.width && std::ranges::none_of(kept, is_alike)) {
        kept.push_back(std::move(each));
      }
    }
    if (!kept.empty() && steering_.IsDecided(kept.front().tokens)) kept.resize(1);
    return kept;
  }

  void Keep(const std::vector<Hypothesis>& ranked) {
    live_.clear();
    for (const Hypothesis& each : ranked) {
      if (each.score < ranked.front().score - beam_.margin) break;
      if (each.tokens.back() == end_ || each.tokens.size() >= limit_) {
        done_.push_back(each);
        continue;
      }
      const Tokens ending = &each == &ranked.front() ? steering_.Ending(each.tokens) : Tokens();
      if (!ending.empty()) {
        done_ = {each};
        done_.front().tokens.insert(done_.front().tokens.end(), ending.begin(), ending.end());
        return;
      }
      Node& node = tree_.Follow(tree_.Child(*each.node, each.tokens.back()));
      live_.push_back({each.score, each.tokens, &node});
    }
    // One that is far behind a finished translation cannot make that up.
    for (const Hypothesis& done : done_) {
      std::erase_if(live_, [&](const auto& it) { return it.score <= done.score - beam_.margin; });
    }
  }

  const Beam beam_;
  Tree& tree_;
  Steering& steering_;
  const Token end_;
  const size_t limit_;
  const Tokens& prefix_;
  std::vector<Hypothesis> live_, done_;
};

}  // namespace

Tokens Beam::Search(Tree& tree, Steering& steering, Token end, size_t limit,
                    const Tokens& prefix) const {
  const auto lock = tree.Lock();
  Searching searching(*this, tree, steering, end, limit, prefix);
  Crew::Perform(searching);
  tree.EndSearch();
  return searching.Best();
}

}  // namespace redraft::neural
