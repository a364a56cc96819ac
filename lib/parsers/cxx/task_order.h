// Puts the tasks that are steps in an order in which each needs only earlier ones.
#pragma once

#include <cstddef>
#include <vector>

#include "parsers/cxx/tasks.h"

namespace perfkit::cxx {

struct OrderedTask {
  size_t task = 0;
  std::vector<RecordedStep::Need> needs;  // By their place in the order.
};

// As near to the order in which they started as that allows. A cycle is cut somewhere.
std::vector<OrderedTask> InOrderOfNeeds(const Tasks& tasks);

}  // namespace perfkit::cxx
