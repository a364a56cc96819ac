// The environment, without getenv and setenv: bash replaces those with its own, which do not work
// before it has started.
#pragma once

// Empty if it is not set.
const char* Variable(const char* name);

// The value is as printf makes it. An empty one removes the variable.
__attribute__((format(printf, 2, 3))) void SetVariable(const char* name, const char* format, ...);
