#include "neural/runtime/stack.hh"

namespace redraft::neural {
namespace {

std::optional<Norm> OptionalNorm(const Weights& weights, int width) {
  return weights.empty() ? std::nullopt : std::optional(Norm(weights, width));
}

}  // namespace

Norm::Norm(const Weights& weights, int width)
    : gain_(weights.Get<float>("gain", width)),
      bias_(weights.Optional<float>("bias", width)),
      epsilon_(weights.Number("epsilon")) {}

Matrix Norm::operator()(const Matrix& rows) const {
  Matrix out(rows.rows(), rows.columns());
  for (int r = 0; r < rows.rows(); ++r) {
    kernels().normalise(rows[r], rows.columns(), gain_, bias_, epsilon_, out[r]);
  }
  return out;
}

Stack::Sublayer::Sublayer(const Weights& weights, int width, int between)
    : norm(weights / "norm", width), in(weights / "in", width), out(weights / "out", between) {
  weights.Require(out.outputs() == width, "out");
}

Stack::Stack(const Weights& model, const std::string& side)
    : width_(model.Count("width")),
      positions_(model.Count("positions")),
      is_decoder_(side == "decoder"),
      normalises_first_(model.Count("normalises_first")),
      is_gated_(model.Count("is_gated")),
      heads_{model.Count("heads"), model.Count("head_size"), model.Number("attention_scale"),
             model.Count("is_exact") != 0},
      attended_(heads_.count * heads_.size),
      activation_(static_cast<Activation>(model.Count("activation"))),
      embeddings_(model / "embeddings", width_),
      embedding_scale_(model.Number("embedding_scale")),
      position_vectors_(model.Optional<float>("position_vectors", positions_ * width_)),
      position_bias_((model / side).Optional<float>("bias", heads_.count * 2 * positions_)),
      first_norm_(OptionalNorm(model / side / "first_norm", width_)),
      last_norm_(OptionalNorm(model / side / "last_norm", width_)) {
  for (int n = 0; !(model / side / std::to_string(n)).empty(); ++n) {
    const Weights weights = model / side / std::to_string(n);
    const int inner = (weights / "forward" / "out").Count("inputs");
    Layer layer{{weights / "self", width_, attended_}, {}, {weights / "forward", width_, inner}};
    if (is_decoder_) layer.cross.emplace(weights / "cross", width_, attended_);
    weights.Require(layer.self.in.outputs() == 3 * attended_, "self");
    weights.Require(!layer.cross || layer.cross->in.outputs() == attended_, "cross");
    weights.Require(layer.forward.in.outputs() == (1 + is_gated_) * inner, "forward");
    layers_.push_back(layer);
  }
}

void Stack::Check(Token token, size_t position) const {
  embeddings_.Check(token);
  if (position >= static_cast<size_t>(positions_)) {
    throw std::length_error("the text has more tokens than the model has positions");
  }
}

Matrix Stack::Run(std::span<const Place> places) const {
  Matrix states = Embed(places);
  size_t offset = 0;  // Of the layer's keys and values in a memory.
  for (const Layer& layer : layers_) {
    Apply(layer.self, states, [&](Matrix projected) {
      for (int r = 0; r < projected.rows(); ++r) {
        kernels().remember(heads_, projected[r] + attended_, places[r].memory + offset);
      }
      return Attend(projected, places, offset, false);
    });
    if (layer.cross) {
      Apply(*layer.cross, states,
            [&](Matrix queries) { return Attend(queries, places, offset, true); });
    }
    Apply(layer.forward, states, [&](Matrix inner) {
      const int size = inner.columns() / (1 + is_gated_);
      for (int r = 0; r < inner.rows(); ++r) {
        kernels().activate(activation_, inner[r], is_gated_ ? inner[r] + size : nullptr, size);
      }
      return inner;
    });
    if (is_decoder_) offset += layer_memory();
  }
  return last_norm_ ? (*last_norm_)(states) : std::move(states);
}

Matrix Stack::Remember(const Matrix& projected) const {
  const int layers = projected.columns() / (2 * attended_);
  Matrix memories(projected.rows(), layers * layer_memory());
  for (int r = 0; r < memories.rows(); ++r) {
    for (int n = 0; n < layers; ++n) {
      kernels().remember(heads_, projected[r] + n * 2 * attended_,
                         memories[r] + n * layer_memory());
    }
  }
  return memories;
}

Matrix Stack::Embed(std::span<const Place> places) const {
  Matrix states(static_cast<int>(places.size()), width_);
  for (int r = 0; r < states.rows(); ++r) {
    float* state = states[r];
    embeddings_.Read(places[r].token, state);
    for (float& value : std::span(state, width_)) value *= embedding_scale_;
    if (position_vectors_) {
      kernels().add(state, position_vectors_ + places[r].position * width_, width_);
    }
  }
  return first_norm_ ? (*first_norm_)(states) : std::move(states);
}

template <class Inner>
void Stack::Apply(const Sublayer& sublayer, Matrix& states, Inner inner) const {
  Matrix projected = normalises_first_ ? sublayer.in(sublayer.norm(states)) : sublayer.in(states);
  const Matrix change = sublayer.out(inner(std::move(projected)));
  for (int r = 0; r < states.rows(); ++r) kernels().add(states[r], change[r], width_);
  if (!normalises_first_) states = sublayer.norm(states);
}

Matrix Stack::Attend(const Matrix& queries, std::span<const Place> places, size_t offset,
                     bool to_source) const {
  Matrix out(queries.rows(), attended_);
  std::vector<float> scores;
  for (int r = 0; r < out.rows(); ++r) {
    const auto rows = to_source ? places[r].source : places[r].seen;
    Sight sight{rows.data(), static_cast<int>(rows.size()), offset, nullptr, 2 * positions_};
    if (position_bias_ && !to_source) sight.bias = position_bias_ + positions_ - places[r].position;
    scores.resize(std::max(scores.size(), rows.size() * heads_.count));
    kernels().attend(heads_, queries[r], sight, scores.data(), out[r]);
  }
  return out;
}

}  // namespace redraft::neural
