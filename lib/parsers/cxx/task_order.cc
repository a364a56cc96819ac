#include "parsers/cxx/task_order.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

namespace perfkit::cxx {
namespace {

using Need = RecordedStep::Need;

bool Ran(const Task& task) { return task.has_times && !task.step.is_fresh(); }

// The tasks that make each task's inputs.
std::vector<std::vector<Need>> DirectNeeds(const Tasks& tasks) {
  std::vector<std::vector<size_t>> makers(tasks.files.size());
  for (size_t index = 0; index < tasks.all.size(); ++index) {
    for (const uint32_t output : tasks.all[index].outputs) makers[output].push_back(index);
  }
  std::vector<std::vector<Need>> needs(tasks.all.size());
  for (size_t index = 0; index < tasks.all.size(); ++index) {
    const Task& task = tasks.all[index];
    for (const auto list : {&Task::inputs, &Task::headers, &Task::order_only}) {
      for (const uint32_t file : task.*list) {
        for (const size_t maker : makers[file]) {
          const Task& other = tasks.all[maker];
          if (maker != index && (!Ran(task) || !Ran(other) || other.step.start < task.step.start))
            needs[index].push_back({.step = maker, .is_order_only = list == &Task::order_only});
        }
      }
    }
  }
  return needs;
}

class Orderer {
 public:
  explicit Orderer(const Tasks& tasks)
      : tasks_(&tasks.all), direct_(DirectNeeds(tasks)), stands_for_(tasks.all.size()) {}

  std::vector<OrderedTask> Order() && {
    std::vector<size_t> by_start(tasks_->size());
    std::iota(by_start.begin(), by_start.end(), 0);
    std::ranges::stable_sort(by_start, {}, [&](size_t task) {
      return Ran((*tasks_)[task]) ? (*tasks_)[task].step.start : UINT64_MAX;
    });
    for (const size_t task : by_start) {
      if ((*tasks_)[task].has_times) PlaceWithNeeds(task);
    }
    return std::move(order_);
  }

 private:
  void PlaceWithNeeds(size_t first) {
    struct Open {
      size_t task = 0;
      size_t next_need = 0;
    };
    std::vector<Open> stack;
    const auto open = [&](size_t task) {
      if (stands_for_[task]) return;
      stands_for_[task].emplace();
      stack.push_back({task});
    };
    for (open(first); !stack.empty();) {
      if (Open& top = stack.back(); top.next_need < direct_[top.task].size()) {
        open(direct_[top.task][top.next_need++].step);
      } else {
        Place(top.task);
        stack.pop_back();
      }
    }
  }

  void Place(size_t task) {
    std::map<size_t, bool> is_order_only;
    for (const Need& direct : direct_[task]) {
      for (const Need& need : *stands_for_[direct.step]) {
        is_order_only.try_emplace(need.step, true).first->second &=
            direct.is_order_only || need.is_order_only;
      }
    }
    std::vector<Need> needs;
    needs.reserve(is_order_only.size());
    for (const auto& [step, only] : is_order_only)
      needs.push_back({.step = step, .is_order_only = only});
    if ((*tasks_)[task].has_times) {
      stands_for_[task]->push_back({.step = order_.size()});
      order_.push_back({task, std::move(needs)});
    } else {
      stands_for_[task] = std::move(needs);
    }
  }

  const std::vector<Task>* tasks_;
  std::vector<std::vector<Need>> direct_;
  std::vector<std::optional<std::vector<Need>>> stands_for_;  // The steps that each task means.
  std::vector<OrderedTask> order_;
};

}  // namespace

std::vector<OrderedTask> InOrderOfNeeds(const Tasks& tasks) { return Orderer(tasks).Order(); }

}  // namespace perfkit::cxx
