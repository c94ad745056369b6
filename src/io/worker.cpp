#include "io/worker.hpp"

#include <utility>

namespace jevcore::io {

Worker::~Worker() {
  if (shared_) {
    shared_->jobs.post([shared = shared_.get()] { shared->stopped = true; });
    // Long enough for a stopped job to kill its child, without hanging on a dead file system.
    shared_->finished.wait(Clock::now() + Millis(500));
  }
}

void Worker::run(Inbox::Task job) {
  if (!shared_) {
    shared_ = std::make_shared<Shared>();
    std::thread([shared = shared_] {
      while (!shared->stopped) {
        shared->jobs.wait(never);
        shared->jobs.run_tasks();
      }
      shared->finished.post([] {});
    }).detach();
  }
  shared_->jobs.post(std::move(job));
}

}  // namespace jevcore::io
