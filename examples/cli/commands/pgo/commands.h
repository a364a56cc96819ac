// The subcommands for profile-guided optimization.
#pragma once

#include <memory>

#include "command.h"

namespace perfkit::cli {

std::unique_ptr<Command> PgoMerge();
std::unique_ptr<Command> BoltMerge();
std::unique_ptr<Command> PgoShow();
std::unique_ptr<Command> PgoCompare();
std::unique_ptr<Command> PgoGenerate();
std::unique_ptr<Command> PgoBenchmark();
std::unique_ptr<Command> PgoPublish();
std::unique_ptr<Command> PgoRun();
std::unique_ptr<Command> Doctor();

}  // namespace perfkit::cli
