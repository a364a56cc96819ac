// A compiler reads more arguments from each @FILE.
#pragma once

// `arguments` ends with NULL, and so does the result. An @FILE that is no regular file stays, since
// reading a pipe would empty it.
char** WithResponseFiles(char** arguments);
