// Has a compiler write its trace and its list of headers, through variables that it reads, so that
// no command changes.
#pragma once

// `note` is the call's folder. `arguments` ends with NULL.
void AskGccForHeaders(char** arguments, const char* note);

// Returns "beside" if the trace will lie beside the object, for perfkit to take away. Else it will
// be in `note`, or is the command's own, and this returns "".
const char* AskClangForTrace(char** arguments, const char* note);
