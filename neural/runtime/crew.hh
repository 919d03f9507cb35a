// Continuous batching (Yu et al. 2022): threads that need one model share each pass through it.
//
// A pass for a few tokens is bound by reading the weights, so more tokens cost little more. Each
// thread translates its sentence as if it were alone. When it needs a model, it hands in a task
// and sleeps. One of the sleepers then takes the waiting tasks through a pass together. A search
// stays in for pass after pass, while others join and leave.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "neural/runtime/blocks.hh"

namespace redraft::neural {

class Task {
 public:
  // Tasks that name one `model` are of one class, and can share a pass.
  explicit Task(const void* model) : model(model) {}
  virtual ~Task() = default;

  // About how many tokens its next pass will read.
  virtual int rows() const = 0;
  // Takes all of `batch` through one pass, and marks those that are done.
  virtual void Step(std::span<Task* const> batch) const = 0;

  void Fail(std::exception_ptr cause) { error = cause, is_done = true; }

  const void* const model;
  bool is_done = false;
  std::exception_ptr error;
};

struct Stopped : std::exception {};

// Thread-safe. It knows how many of its members are at work, and so whether more tasks may come.
class Crew {
 public:
  // A crew for requests starts a pass whenever one of the `cores` is free. One for `bulk` work
  // waits for a full batch, and has one member at work at a time.
  Crew(int cores, bool is_bulk) : cores_(cores), is_bulk_(is_bulk) {
    if (is_bulk) block_reuse_.emplace();
  }

  // A thread is a member of one crew at most. Joining a crew for bulk work may wait.
  void Join();
  void Leave();
  // The calling thread's, or null.
  static Crew* Current();

  // While it is paused, no pass starts and no member joins.
  void SetPaused(bool is_paused);
  // From now on each of its tasks fails with `Stopped`.
  void Stop();

  // Returns when the task is done, or throws its error. A thread in no crew does it alone.
  static void Perform(Task& task);

  struct Counts {
    size_t passes = 0, tasks = 0;  // A task counts once for each of its passes.
  };
  Counts counts();

 private:
  using Clock = std::chrono::steady_clock;
  struct Waiter {
    Task* task = nullptr;  // Null for one that waits to join.
    bool may_go_on = false, is_overdue = false;
    std::vector<Waiter*> batch;  // Those that it is to take through a pass.
    std::condition_variable wake;
  };

  void Await(Task& task);
  void Wait(Waiter& self, std::unique_lock<std::mutex>& lock);
  void Lead(Waiter& leader, std::unique_lock<std::mutex>& lock);
  void Dispatch();
  const void* DueModel() const;
  void Resume(Waiter& waiter);

  const int cores_;
  const bool is_bulk_;
  std::mutex mutex_;
  bool is_paused_ = false, is_stopped_ = false;
  bool has_passed_ = false;      // Whether a pass has begun since a member last went to work.
  int at_work_ = 0;              // The members that are not waiting for a task.
  int passes_ = 0;               // Under way.
  std::deque<Waiter*> waiting_;  // For a pass.
  std::deque<Waiter*> ready_;    // For a core to work on.
  Clock::time_point changed_;    // When a pass last began, or a member went to work.
  Counts counts_;
  std::optional<BlockReuse> block_reuse_;  // For bulk work, until it is stopped.
};

}  // namespace redraft::neural
