#include "process/lifeline.h"

#include <fcntl.h>

#include <csignal>

#include "base/status.h"

namespace perfkit {

absl::StatusOr<Lifeline> Lifeline::Create() {
  Lifeline lifeline;
  ASSIGN_OR_RETURN(lifeline.pipe_, Pipe::Create());
  return lifeline;
}

void Lifeline::TieTo(pid_t group) const {
  for (const int end : {pipe_.reader.get(), pipe_.writer.get()}) {
    fcntl(end, F_SETOWN, -group);
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
  }
}

}  // namespace perfkit
