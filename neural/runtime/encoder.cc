#include "neural/runtime/encoder.hh"

#include <cmath>
#include <numeric>

namespace redraft::neural {

class Encoder::Encoding : public Task {
 public:
  Encoding(const Encoder& encoder, const Tokens& tokens, const std::vector<int>& wanted)
      : Task(&encoder), encoder_(encoder), tokens_(tokens), wanted_(wanted) {}

  int rows() const override { return static_cast<int>(tokens_.size()); }

  void Step(std::span<Task* const> batch) const override {
    int tokens = 0;
    for (Task* task : batch) tokens += task->rows();
    Matrix memories(tokens, encoder_.stack_.memory_size());
    std::vector<const float*> seen(tokens);
    std::vector<Place> places;
    std::vector<int> kept;
    for (Task* task : batch) {
      const Encoding& each = *static_cast<Encoding*>(task);
      const int first = static_cast<int>(places.size());
      const auto text = std::span(seen).subspan(first, each.rows());
      for (int n = 0; n < each.rows(); ++n) {
        text[n] = memories[first + n];
        places.push_back({each.tokens_[n], n, memories[first + n], text, {}});
      }
      for (int position : each.wanted_) kept.push_back(first + position);
    }
    const Matrix results = encoder_.Finish(Gather(encoder_.stack_.Run(places), kept));
    for (int first = 0; Task* task : batch) {
      Encoding& each = *static_cast<Encoding*>(task);
      std::vector<int> own(each.wanted_.size());
      std::iota(own.begin(), own.end(), first);
      each.result = Gather(results, own);
      each.is_done = true;
      first += each.result.rows();
    }
  }

  Matrix result;

 private:
  const Encoder& encoder_;
  const Tokens& tokens_;
  const std::vector<int>& wanted_;  // The positions that the result has a row for.
};

Encoder::Encoder(const Weights& model) : stack_(model, "encoder") {
  const int width = stack_.width();
  if (!(model / "memory").empty()) memory_.emplace(model / "memory", width);
  if (const Weights head = model / "masked"; !head.empty()) {
    head_ = {{head / "dense", width}, {head / "norm", width}, {head / "logits", width}};
    head.Require(head_->dense.outputs() == width, "dense");
  }
}

Matrix Encoder::Encode(const Tokens& tokens) const {
  std::vector<int> all(tokens.size());
  std::iota(all.begin(), all.end(), 0);
  return Encode(tokens, all);
}

Matrix Encoder::Encode(const Tokens& tokens, const std::vector<int>& wanted) const {
  if (tokens.empty()) throw std::invalid_argument("there are no tokens to read");
  for (size_t n = 0; n < tokens.size(); ++n) stack_.Check(tokens[n], n);
  for (size_t position : wanted) {
    if (position >= tokens.size()) throw std::out_of_range("the text has no such position");
  }
  Encoding encoding(*this, tokens, wanted);
  Crew::Perform(encoding);
  return std::move(encoding.result);
}

Matrix Encoder::Finish(Matrix states) const {
  if (memory_) return stack_.Remember((*memory_)(states));
  if (!head_) return states;
  const Kernels& kernel = kernels();
  Matrix inner = head_->dense(states);
  for (int r = 0; r < inner.rows(); ++r) {
    kernel.activate(Activation::kGelu, inner[r], nullptr, inner.columns());
  }
  Matrix logits = head_->logits(head_->norm(inner));
  for (int r = 0; r < logits.rows(); ++r) {
    const float most = kernel.range(logits[r], logits.columns()).most;
    const float total = most + std::log(kernel.sum_exp(logits[r], logits.columns(), most));
    for (float& logit : std::span(logits[r], logits.columns())) logit -= total;
  }
  return logits;
}

}  // namespace redraft::neural
