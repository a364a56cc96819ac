// Scratch objects that pass from a worker to the thread that collects its result.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace perfkit {

// A released object goes to the next index, so there are only as many as were ever in use at once,
// and their memory is faulted in once. Safe from many threads.
template <typename Scratch>
class Slots {
 public:
  // The same object until Release.
  Scratch& Of(size_t index) {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Scratch>& slot = taken_[index];
    if (slot == nullptr) {
      if (spare_.empty()) spare_.push_back(std::make_unique<Scratch>());
      slot = std::move(spare_.back());
      spare_.pop_back();
    }
    return *slot;
  }

  void Release(size_t index) {
    const std::scoped_lock lock(mutex_);
    if (auto slot = taken_.extract(index)) spare_.push_back(std::move(slot.mapped()));
  }

 private:
  std::mutex mutex_;
  std::map<size_t, std::unique_ptr<Scratch>> taken_;
  std::vector<std::unique_ptr<Scratch>> spare_;
};

}  // namespace perfkit
