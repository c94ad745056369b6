#include "io/inbox.hpp"

#include <utility>

namespace jevcore::io {

void Inbox::post(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (wake_) {
      std::exchange(wake_, nullptr)();
    }
  }
  posted_.notify_one();
}

void Inbox::wait(Time until) {
  std::unique_lock lock(mutex_);
  const auto has_tasks = [this] { return !tasks_.empty(); };
  if (until == never) {
    posted_.wait(lock, has_tasks);
  } else {
    posted_.wait_until(lock, until, has_tasks);
  }
}

void Inbox::wait_in(const Task& sleep, Task wake) {
  std::unique_lock lock(mutex_);
  if (tasks_.empty()) {
    wake_ = std::move(wake);
    lock.unlock();
    sleep();
    lock.lock();
    wake_ = nullptr;
  }
}

void Inbox::run_tasks() {
  std::vector<Task> tasks;
  {
    const std::scoped_lock lock(mutex_);
    tasks.swap(tasks_);
  }
  for (const Task& task : tasks) {
    task();
  }
}

}  // namespace jevcore::io
