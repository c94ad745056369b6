#include "tools/search_queue.hpp"

#include <utility>

namespace jevcore::tools {

void SearchQueue::add(schedule::CallId id, std::function<void()> start) {
  waiting_.emplace(id, std::move(start));
  start_what_fits();
}

void SearchQueue::note_held(schedule::CallId id, std::size_t bytes) {
  if (const auto search = held_.find(id); search != held_.end()) {
    search->second = bytes;
    start_what_fits();
  }
}

void SearchQueue::remove(schedule::CallId id) {
  waiting_.erase(id);
  held_.erase(id);
  start_what_fits();
}

void SearchQueue::start_what_fits() {
  std::size_t bytes = 0;
  for (const auto& [id, held] : held_) {
    bytes += held;
  }
  for (; !waiting_.empty() && bytes < most_bytes; bytes += presumed_bytes) {
    const auto next = waiting_.extract(waiting_.begin());
    held_.emplace(next.key(), presumed_bytes);
    next.mapped()();
  }
}

}  // namespace jevcore::tools
