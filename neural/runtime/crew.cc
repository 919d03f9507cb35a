#include "neural/runtime/crew.hh"

#include <algorithm>
#include <map>
#include <utility>

namespace redraft::neural {
namespace {

using namespace std::chrono_literals;

// From so many tokens on, a pass is bound by its arithmetic. Past the most, it only keeps others
// waiting.
constexpr int kFullRows = 36, kMostRows = 192;
// Members at work may take long, or wait for a lock that a sleeper holds. So a request's task waits
// for them only so long in all, and bulk work only so long with nothing happening.
constexpr auto kPatience = 20ms, kBulkPatience = 500ms;

thread_local Crew* current = nullptr;

void Step(std::span<Task* const> batch) {
  try {
    batch.front()->Step(batch);
  } catch (...) {
    for (Task* task : batch) task->Fail(std::current_exception());
  }
}

}  // namespace

Crew* Crew::Current() { return current; }

void Crew::Join() {
  if (current) throw std::logic_error("the thread is in a crew already");
  std::unique_lock lock(mutex_);
  Waiter self;
  ready_.push_back(&self);
  Wait(self, lock);
  current = this;
}

void Crew::Leave() {
  if (current != this) throw std::logic_error("the thread is not in this crew");
  const std::lock_guard lock(mutex_);
  current = nullptr;
  --at_work_;
  Dispatch();
}

void Crew::SetPaused(bool is_paused) {
  const std::lock_guard lock(mutex_);
  is_paused_ = is_paused;
  Dispatch();
}

void Crew::Stop() {
  const std::lock_guard lock(mutex_);
  is_paused_ = false, is_stopped_ = true;
  block_reuse_.reset();
  Dispatch();
}

Crew::Counts Crew::counts() {
  const std::lock_guard lock(mutex_);
  return counts_;
}

void Crew::Perform(Task& task) {
  if (current && !task.is_done) current->Await(task);
  for (Task* alone = &task; !task.is_done;) Step({&alone, 1});
  if (task.error) std::rethrow_exception(task.error);
}

void Crew::Await(Task& task) {
  std::unique_lock lock(mutex_);
  Waiter self;
  self.task = &task;
  waiting_.push_back(&self);
  --at_work_;
  Wait(self, lock);
}

void Crew::Wait(Waiter& self, std::unique_lock<std::mutex>& lock) {
  const Clock::time_point since = Clock::now();
  for (Dispatch(); !self.may_go_on;) {
    const auto deadline = is_bulk_ ? changed_ + kBulkPatience : since + kPatience;
    if (!self.batch.empty()) {
      Lead(self, lock);
    } else if (self.is_overdue || !self.task) {
      self.wake.wait(lock);
    } else if (is_paused_ || Clock::now() < deadline) {
      self.wake.wait_until(lock, is_paused_ ? Clock::now() + kBulkPatience : deadline);
    } else {
      self.is_overdue = true;
      Dispatch();
    }
  }
}

void Crew::Lead(Waiter& leader, std::unique_lock<std::mutex>& lock) {
  const std::vector<Waiter*> batch = std::exchange(leader.batch, {});
  std::vector<Task*> tasks;
  for (Waiter* waiter : batch) tasks.push_back(waiter->task);
  lock.unlock();
  Step(tasks);
  lock.lock();
  --passes_;
  for (Waiter* waiter : batch) (waiter->task->is_done ? ready_ : waiting_).push_back(waiter);
  Dispatch();
}

void Crew::Dispatch() {
  if (is_paused_) return;
  for (; is_stopped_ && !waiting_.empty(); waiting_.pop_front()) {
    waiting_.front()->task->Fail(std::make_exception_ptr(Stopped()));
    ready_.push_back(waiting_.front());
  }
  while (const void* model = DueModel()) {
    std::vector<Waiter*> batch;
    int rows = 0;
    std::erase_if(waiting_, [&](Waiter* waiter) {
      if (waiter->task->model != model || rows >= kMostRows) return false;
      batch.push_back(waiter);
      rows += waiter->task->rows();
      return true;
    });
    changed_ = Clock::now();
    has_passed_ = true;
    ++passes_, ++counts_.passes, counts_.tasks += batch.size();
    Waiter& leader = *batch.front();
    leader.batch = std::move(batch);
    leader.wake.notify_one();
  }
  std::erase_if(ready_, [&](Waiter* waiter) {
    // Threads that take turns at Python's lock only slow each other down.
    const bool has_turn = !at_work_ && passes_ < cores_;
    if (is_bulk_ && !has_turn && !waiter->is_overdue) return false;
    Resume(*waiter);
    return true;
  });
}

// The model for which a pass should start now, or null.
const void* Crew::DueModel() const {
  if (waiting_.empty()) return nullptr;
  const int busy = at_work_ + passes_;
  // A core is kept for the members that are ready. A lone one goes through all of them and then
  // through all full passes, since each kind of work drives the other out of the caches.
  const bool keeps_core = !at_work_ && !ready_.empty() && (cores_ > 1 || !has_passed_);
  if (is_bulk_ && busy + keeps_core < cores_) {
    std::map<const void*, int> rows;
    for (const Waiter* waiter : waiting_) {
      const Task& task = *waiter->task;
      if ((rows[task.model] += task.rows()) >= kFullRows) return task.model;
    }
  }
  const bool has_core = is_bulk_ ? !busy && ready_.empty() : busy < cores_;
  if (has_core) return waiting_.front()->task->model;
  const auto overdue = std::ranges::find_if(waiting_, &Waiter::is_overdue);
  return !passes_ && overdue != waiting_.end() ? (*overdue)->task->model : nullptr;
}

void Crew::Resume(Waiter& waiter) {
  ++at_work_;
  has_passed_ = false;
  changed_ = Clock::now();
  waiter.may_go_on = true;
  waiter.wake.notify_one();
}

}  // namespace redraft::neural
