// The beginnings of translations that a model has read, for one source, as a tree of tokens.
//
// Each token attends to its ancestors alone, so any mix of them can share a pass: the hypotheses of
// a beam, guesses at what will follow, a typed prefix, rival wordings, and those of other trees.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "neural/runtime/crew.hh"
#include "neural/runtime/decoder.hh"

namespace redraft::neural {

// Of an ensemble, in which a token's probability is the weighted mean of the members'.
struct Member {
  std::shared_ptr<const Decoder> decoder;
  std::shared_ptr<const Matrix> source;  // As its own encoder has read it.
  float weight;
};

class Tree;

class Node {
 public:
  bool is_predicted() const { return !likeliest_.empty(); }

  // These three need a predicted node.
  // Some tokens that may follow and their log-probabilities, best first.
  const std::vector<Scored>& likeliest() const { return likeliest_; }
  // The log-probabilities of any tokens.
  std::vector<Scored> LogProbs(const Tokens& tokens) const;
  // That of the first member.
  std::span<const float> state() const { return readings_.front().state; }

 private:
  friend class Tree;
  struct Reading {
    Matrix memory;
    std::vector<float> state;
    Expectation expectation;
  };

  size_t Descendants() const;

  Tree* tree_ = nullptr;
  Node* parent_ = nullptr;
  Token token_ = 0;
  int position_ = -1;
  bool is_guess_ = false;
  size_t search_ = 0;  // The latest that has followed it, counted from one.
  std::vector<std::unique_ptr<Node>> children_;
  std::vector<Reading> readings_;  // One for each member, once the token has been read.
  std::vector<Scored> likeliest_;
};

// A node is named by its path: the start of a translation. Whoever uses a tree that threads share
// holds its `Lock`.
class Tree {
 public:
  // `start` is read before a translation's tokens.
  Tree(std::vector<Member> members, const Tokens& start);
  Tree(const Tree&) = delete;

  const void* model() const { return members_.front().decoder.get(); }
  std::unique_lock<std::mutex> Lock() { return std::unique_lock(mutex_); }
  // These two need no lock.
  size_t passes() const { return passes_; }
  size_t size() const { return size_; }  // In nodes.

  // Makes the node if it is new. That reads nothing yet.
  Node& Reach(std::span<const Token> path);
  Node& Child(Node& parent, Token token);
  // The node, with what follows it predicted. Its ancestors are only read.
  const Node& Predicted(std::span<const Token> path);
  // The log-probability of each token of each translation, but for the first `skip`.
  std::vector<std::vector<float>> Score(const std::vector<Tokens>& translations, size_t skip = 0);
  // For each token of a translation, how far its log-probability is behind the likeliest token's.
  std::vector<float> Behind(const Tokens& translation);
  // Frees all but what leads to a node and what follows it.
  void Prune(const Tokens& path);

  // These four are for a search. It follows a node by making it one of its hypotheses.
  Node& Follow(Node& node);
  // As `Child`, but a new node lasts beyond the search only if that follows it.
  Node& Guess(Node& parent, Token token);
  // Guesses that a node goes on as an earlier search did after the same few tokens. A draft that a
  // post-edit has changed in one word mostly does. None if there was no such search.
  std::vector<Node*> Echo(Node& node);
  void EndSearch();

 private:
  friend class Node;
  friend class Decoding;

  void Expand(std::vector<Node*> nodes);
  static void Sweep(Node& node);
  static void Pass(std::span<Node* const> wanted);
  static void ReadWith(const Decoder& decoder, std::span<const std::pair<Node*, size_t>> rows);
  static void Predict(std::span<Node* const> nodes);

  std::vector<Member> members_;
  std::vector<std::vector<const float*>> sources_;  // For each member, the rows of its source.
  Node top_;                                        // It has no token.
  Node* root_ = &top_;                              // The end of `start`.
  std::atomic<size_t> passes_ = 0, size_ = 0;
  size_t searches_ = 1;  // The number of the one that is under way, or next.
  std::mutex mutex_;
};

// A task that has nodes of one tree predicted, in as many passes as it needs.
class Decoding : public Task {
 public:
  explicit Decoding(const Tree& tree) : Task(tree.model()) {}
  void Step(std::span<Task* const> batch) const final;

 private:
  // Adds the nodes for the next pass. Unless it `has_room`, one that may go unused is not worth it.
  virtual void Want(std::vector<Node*>& nodes, bool has_room) = 0;
  // Goes on with them predicted, and sets `is_done` if it wants no more.
  virtual void Advance() = 0;
};

}  // namespace redraft::neural
