#include "neural/serving/tree.hh"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

namespace redraft::neural {
namespace {

// Up to so many tasks, a pass is bound by reading the weights, and further tokens cost little.
constexpr size_t kFewTasks = 4;

class Expansion : public Decoding {
 public:
  Expansion(const Tree& tree, std::vector<Node*> nodes) : Decoding(tree), nodes_(std::move(nodes)) {
    std::erase_if(nodes_, [](Node* node) { return node->is_predicted(); });
    is_done = nodes_.empty();
  }
  int rows() const override { return static_cast<int>(nodes_.size()); }

 private:
  void Want(std::vector<Node*>& nodes, bool) override {
    nodes.insert(nodes.end(), nodes_.begin(), nodes_.end());
  }
  void Advance() override { is_done = true; }

  std::vector<Node*> nodes_;
};

float LogAdd(float a, float b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); }

}  // namespace

std::vector<Scored> Node::LogProbs(const Tokens& tokens) const {
  std::vector<Scored> mixed;
  for (size_t m = 0; m < readings_.size(); ++m) {
    const Member& member = tree_->members_[m];
    std::vector<Scored> own = member.decoder->Logits(readings_[m].state.data(), tokens);
    for (size_t n = 0; n < own.size(); ++n) {
      own[n].score += readings_[m].expectation.offset + std::log(member.weight);
      if (m) own[n].score = LogAdd(own[n].score, mixed[n].score);
    }
    mixed = std::move(own);
  }
  return mixed;
}

size_t Node::Descendants() const {
  size_t count = children_.size();
  for (const auto& child : children_) count += child->Descendants();
  return count;
}

Tree::Tree(std::vector<Member> members, const Tokens& start) : members_(std::move(members)) {
  if (members_.empty() || start.empty())
    throw std::invalid_argument("a tree needs a model and a start");
  for (const Member& member : members_) {
    if (member.source->columns() != member.decoder->stack().memory_size()) {
      throw std::invalid_argument("the source was encoded by another model");
    }
    auto& rows = sources_.emplace_back();
    for (int r = 0; r < member.source->rows(); ++r) rows.push_back((*member.source)[r]);
  }
  root_ = &Reach(start);
}

Node& Tree::Reach(std::span<const Token> path) {
  Node* node = root_;
  for (Token token : path) node = &Child(*node, token);
  return *node;
}

Node& Tree::Child(Node& parent, Token token) {
  for (const auto& child : parent.children_) {
    if (child->token_ == token) return *child;
  }
  for (const Member& member : members_) member.decoder->stack().Check(token, parent.position_ + 1);
  Node& child = *parent.children_.emplace_back(std::make_unique<Node>());
  ++size_;
  child.tree_ = this, child.parent_ = &parent;
  child.token_ = token, child.position_ = parent.position_ + 1;
  return child;
}

void Tree::Expand(std::vector<Node*> nodes) {
  Expansion expansion(*this, std::move(nodes));
  Crew::Perform(expansion);
}

const Node& Tree::Predicted(std::span<const Token> path) {
  Node& node = Reach(path);
  Expand({&node});
  return node;
}

std::vector<std::vector<float>> Tree::Score(const std::vector<Tokens>& translations, size_t skip) {
  std::vector<Node*> nodes;  // The one before each token.
  for (std::span<const Token> tokens : translations) {
    for (size_t n = skip; n < tokens.size(); ++n) {
      nodes.push_back(n > skip ? &Child(*nodes.back(), tokens[n - 1]) : &Reach(tokens.first(n)));
    }
  }
  Expand(nodes);
  std::vector<std::vector<float>> scores;
  for (auto node = nodes.begin(); const Tokens& tokens : translations) {
    auto& own = scores.emplace_back();
    for (size_t n = skip; n < tokens.size(); ++n) {
      own.push_back((*node++)->LogProbs({tokens[n]}).front().score);
    }
  }
  return scores;
}

std::vector<float> Tree::Behind(const Tokens& translation) {
  std::vector<float> behind = Score({translation}).front();
  Node* node = root_;
  for (size_t n = 0; n < behind.size(); node = &Child(*node, translation[n++])) {
    const Scored best = node->likeliest().front();
    behind[n] = best.token == translation[n] ? 0 : best.score - behind[n];
  }
  return behind;
}

void Tree::Prune(const Tokens& path) {
  for (Node* node = &Reach(path); node != root_; node = node->parent_) {
    std::erase_if(node->parent_->children_, [&](const auto& child) { return child.get() != node; });
  }
  size_ = top_.Descendants();
}

void Tree::Pass(std::span<Node* const> wanted) {
  std::vector<Node*> unpredicted, unread;
  std::unordered_set<Node*> asked, listed;
  std::unordered_set<Tree*> trees;
  for (Node* node : wanted) {
    if (node->is_predicted() || !asked.insert(node).second) continue;
    unpredicted.push_back(node);
    for (; node->parent_ && node->readings_.empty() && listed.insert(node).second;
         node = node->parent_) {
      unread.push_back(node);
      if (trees.insert(node->tree_).second) ++node->tree_->passes_;
    }
  }
  try {
    std::map<const Decoder*, std::vector<std::pair<Node*, size_t>>> rows;  // Node and member.
    for (Node* node : unread) {
      for (size_t m = 0; const Member& member : node->tree_->members_) {
        node->readings_.push_back({Matrix(1, member.decoder->stack().memory_size()), {}, {}});
        rows[member.decoder.get()].emplace_back(node, m++);
      }
    }
    for (const auto& [decoder, own] : rows) ReadWith(*decoder, own);
  } catch (...) {
    for (Node* node : unread) node->readings_.clear();
    throw;
  }
  Predict(unpredicted);
}

void Tree::ReadWith(const Decoder& decoder, std::span<const std::pair<Node*, size_t>> rows) {
  std::vector<std::vector<const float*>> lineages;
  std::vector<Place> places;
  for (const auto& [node, m] : rows) {
    auto& lineage = lineages.emplace_back(node->position_ + 1);
    for (const Node* at = node; at->parent_; at = at->parent_) {
      lineage[at->position_] = at->readings_[m].memory[0];
    }
    float* memory = node->readings_[m].memory[0];
    places.push_back({node->token_, node->position_, memory, lineage, node->tree_->sources_[m]});
  }
  const Matrix states = decoder.stack().Run(places);
  for (int r = 0; const auto& [node, m] : rows) {
    node->readings_[m].state.assign(states[r], states[r] + states.columns());
    ++r;
  }
}

void Tree::Predict(std::span<Node* const> nodes) {
  std::map<const Decoder*, std::vector<Node::Reading*>> rows;
  for (Node* node : nodes) {
    for (size_t m = 0; const Member& member : node->tree_->members_) {
      rows[member.decoder.get()].push_back(&node->readings_[m++]);
    }
  }
  for (const auto& [decoder, readings] : rows) {
    Matrix states(static_cast<int>(readings.size()), decoder->stack().width());
    for (int r = 0; r < states.rows(); ++r) std::ranges::copy(readings[r]->state, states[r]);
    for (size_t r = 0; Expectation& each : decoder->Expect(states)) {
      readings[r++]->expectation = std::move(each);
    }
  }
  for (Node* node : nodes) {
    std::vector<Scored> likeliest = node->readings_.front().expectation.likeliest;
    if (node->readings_.size() > 1) {
      std::set<Token> tokens;
      for (const Node::Reading& reading : node->readings_) {
        for (Scored each : reading.expectation.likeliest) tokens.insert(each.token);
      }
      likeliest = node->LogProbs({tokens.begin(), tokens.end()});
    }
    std::ranges::stable_sort(likeliest, std::greater(), &Scored::score);
    node->likeliest_ = std::move(likeliest);
  }
}

// What one task throws is no concern of the others.
void Decoding::Step(std::span<Task* const> batch) const {
  const auto for_each = [&](auto act) {
    for (Task* task : batch) {
      try {
        if (!task->is_done) act(*static_cast<Decoding*>(task));
      } catch (...) {
        task->Fail(std::current_exception());
      }
    }
  };
  std::vector<Node*> nodes;
  for_each([&](Decoding& task) { task.Want(nodes, batch.size() <= kFewTasks); });
  Tree::Pass(nodes);
  for_each([](Decoding& task) { task.Advance(); });
}

}  // namespace redraft::neural
