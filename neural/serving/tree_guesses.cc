// The nodes of a tree that a search has read in case it will need them.
#include <algorithm>
#include <deque>

#include "neural/serving/tree.hh"

namespace redraft::neural {
namespace {

constexpr int kMostAlike = 4;  // Tokens. A longer run in common makes a guess no surer.
constexpr size_t kPerAlike = 3;

}  // namespace

Node& Tree::Follow(Node& node) {
  node.is_guess_ = false;
  node.search_ = searches_;
  return node;
}

Node& Tree::Guess(Node& parent, Token token) {
  const size_t before = size_;
  Node& child = Child(parent, token);
  child.is_guess_ |= size_ > before;
  return child;
}

std::vector<Node*> Tree::Echo(Node& node) {
  const auto is_earlier = [&](const Node& it) { return it.search_ && it.search_ < searches_; };
  const Node* twin = nullptr;
  std::pair best(0, 0);  // Of two with as many tokens in common, that at the nearer position.
  for (std::vector<const Node*> rest{root_}; !rest.empty();) {
    const Node* other = rest.back();
    rest.pop_back();
    for (const auto& child : other->children_) rest.push_back(child.get());
    if (other == &node || !is_earlier(*other) || other->children_.empty()) continue;
    int alike = 0;
    for (const Node *a = &node, *b = other;
         alike < kMostAlike && a != root_ && b != root_ && a->token_ == b->token_;
         a = a->parent_, b = b->parent_) {
      ++alike;
    }
    const std::pair merit(alike, -std::abs(other->position_ - node.position_));
    if (merit > best) best = merit, twin = other;
  }

  std::vector<Node*> guesses;
  std::deque<std::pair<const Node*, Node*>> pairs;
  for (pairs.emplace_back(twin, &node); twin && !pairs.empty(); pairs.pop_front()) {
    const auto [from, to] = pairs.front();
    // By index, as `from` may be among the guesses and so gain children.
    for (size_t n = 0; n < from->children_.size(); ++n) {
      const Node& next = *from->children_[n];
      if (!is_earlier(next) || guesses.size() == kPerAlike * best.first) continue;
      pairs.emplace_back(&next, guesses.emplace_back(&Guess(*to, next.token_)));
    }
  }
  return guesses;
}

void Tree::EndSearch() {
  Sweep(*root_);
  size_ = top_.Descendants();
  ++searches_;
}

void Tree::Sweep(Node& node) {
  std::erase_if(node.children_, [](const auto& child) { return child->is_guess_; });
  for (const auto& child : node.children_) Sweep(*child);
}

}  // namespace redraft::neural
