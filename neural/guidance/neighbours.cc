#include "neural/guidance/neighbours.hh"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace redraft::neural {
namespace {

constexpr size_t kNeighbours = 16;
constexpr float kEnough = 8;  // Readings. With fewer, a neighbour wins its vote for want of rivals.
constexpr float kAlike = 0.7f;  // The cosine at which a neighbour counts as one.
constexpr std::array<float, 3> kSharpness = {5, 12,
                                             30};  // How fast a kernel falls with the cosine.

int CountSteps(std::span<const Recent> readings) {
  size_t count = 0;
  for (const auto& [reading, age] : readings) count += reading->steps.size();
  return static_cast<int>(count);
}

uint64_t Key(Token token) { return (token + uint64_t{1}) * 0x9e3779b97f4a7c15; }

}  // namespace

Reading::Reading(const Tokens& target, Tree& tree) {
  if (target.empty()) throw std::invalid_argument("there are no tokens to read");
  const auto lock = tree.Lock();
  const std::vector<float> log_probs = tree.Score({target}).front();
  const size_t width = tree.Reach({}).state().size();
  steps.reserve(target.size());
  keys.reserve(target.size() * width);
  sums.resize(width), squares.resize(width);
  for (size_t n = 0; n < target.size(); ++n) {
    const Node& node = tree.Reach(std::span(target).first(n));
    const std::span<const float> state = node.state();
    const auto [least, most] = kernels().range(state.data(), static_cast<int>(width));
    Step step{
        target[n], std::min(-log_probs[n], 30.f), {}, std::max({-least, most, 1e-20f}) / 32000};
    for (size_t k = 0; k < std::min(step.expected.size(), node.likeliest().size()); ++k) {
      step.expected[k] = {node.likeliest()[k].token, std::exp(node.likeliest()[k].score)};
    }
    for (size_t i = 0; i < width; ++i) {
      keys.push_back(static_cast<int16_t>(state[i] / step.scale));
      sums[i] += state[i], squares[i] += double{state[i]} * state[i];
    }
    steps.push_back(step);
  }
}

Datastore::Datastore(std::span<const Recent> readings)
    : weight_(std::min(1.f, readings.size() / kEnough)),
      keys_(CountSteps(readings), static_cast<int>(readings.front().first->sums.size())),
      counts_(2 * keys_.outputs) {
  // A few dimensions are far larger than the rest, and would decide every distance.
  const int width = keys_.inputs;
  for (int i = 0; i < width; ++i) {
    double sum = 0, square = 0;
    for (const auto& [reading, age] : readings) {
      sum += reading->sums.at(i), square += reading->squares[i];
    }
    const double mean = sum / keys_.outputs;
    means_.push_back(mean);
    factors_.push_back(std::sqrt(std::max(0., square / keys_.outputs - mean * mean)));
  }
  const float usual = std::accumulate(factors_.begin(), factors_.end(), 0.f) / width;
  for (float& spread : factors_) spread = 1 / (spread + 0.1f * usual + 1e-6f);

  std::vector<float> key(width);
  for (const auto& [reading, age] : readings) {
    const float recency = 1 / (1 + std::log1p(static_cast<float>(age)) / 2);
    for (const int16_t* stored = reading->keys.data(); const Reading::Step& step : reading->steps) {
      std::transform(stored, stored + width, key.begin(),
                     [scale = step.scale](int16_t value) { return value * scale; });
      stored += width;
      Standardise(key.data());
      keys_.Set(static_cast<int>(entries_.size()), key.data());
      entries_.emplace_back(&step, recency);
      Counts& written = counts_[Key(step.written)];
      written.written += 1, written.recently_written += recency * recency;
      for (const auto& [token, chance] : step.expected) {
        Counts& counts = counts_[Key(token)];
        counts.expected += chance, counts.recently_expected += chance * recency * recency;
      }
    }
  }
}

void Datastore::Standardise(float* key) const {
  const int width = keys_.inputs;
  for (int i = 0; i < width; ++i) key[i] = (key[i] - means_[i]) * factors_[i];
  const float factor = 1 / (std::sqrt(kernels().dot(key, key, width)) + 1e-6f);
  for (int i = 0; i < width; ++i) key[i] *= factor;
}

std::vector<Datastore::Neighbour> Datastore::Neighbours(std::span<const float> state) const {
  if (std::ssize(state) != keys_.inputs)
    throw std::invalid_argument("another model has read these");
  Matrix query(1, keys_.inputs);
  std::ranges::copy(state, query[0]);
  Standardise(query[0]);
  const Matrix cosines = Linear(keys_)(query);
  Best best(kNeighbours);
  best.Add(cosines[0], cosines.columns(), 0);
  std::vector<Neighbour> found;
  for (const auto& [n, cosine] : best.ranked()) {
    Neighbour neighbour{cosine, entries_[n].first, entries_[n].second, kSharpness};
    for (float& kernel : neighbour.kernels) kernel = std::exp((cosine - kAlike) * kernel);
    found.push_back(neighbour);
  }
  return found;
}

Datastore::Features Datastore::Describe(std::span<const Neighbour> neighbours,
                                        Token candidate) const {
  Features its{};
  its.nearest = neighbours.front().cosine;
  std::array<float, kSharpness.size()> written{}, expected{}, mass{};
  for (const auto& [cosine, step, recency, kernel] : neighbours) {
    const bool was_written = step->written == candidate;
    const float alike = was_written * std::max(cosine, 0.f);
    its.best = std::max(its.best, alike);
    its.recent = std::max(its.recent, alike * recency);
    its.surprise = std::max(its.surprise, alike * alike * step->surprisal / 3);
    float chance = 0;  // How likely it had seemed there.
    for (Scored each : step->expected) chance += (each.token == candidate) * each.score;
    for (size_t k = 0; k < kSharpness.size(); ++k) {
      written[k] += was_written * kernel[k], expected[k] += chance * kernel[k],
          mass[k] += kernel[k];
    }
  }
  for (size_t k = 0; k < kSharpness.size(); ++k) {
    its.vote[k] = written[k] / mass[k];
    its.residual[k] = (written[k] - expected[k]) / (mass[k] + 0.3f);
    its.ratio[k] = std::log((written[k] + 0.01f) / (expected[k] + 0.01f)) / 3;
  }
  its.log_vote = std::log(its.vote.back() + 0.01f) / 4;
  const Counts& counts = counts_.Get(Key(candidate));
  const auto excess = [](float often, float due, float smoothing) {
    return std::log((often + smoothing) / (due + smoothing)) / 2;
  };
  its.excess = excess(counts.written, counts.expected, 1);
  its.rare_excess = excess(counts.written, counts.expected, 0.1f);
  its.recent_excess = excess(counts.recently_written, counts.recently_expected, 0.1f);
  return its;
}

}  // namespace redraft::neural
