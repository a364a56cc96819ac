#include "response_files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Ends a word at a blank outside quotes. Returns whether there was one.
static int CopyWord(FILE* from, FILE* to) {
  int byte = getc(from);
  while (isspace(byte)) byte = getc(from);
  if (byte == EOF) return 0;
  for (int quote = 0; byte != EOF && (quote != 0 || !isspace(byte)); byte = getc(from)) {
    if (quote == 0 ? byte == '"' || byte == '\'' : byte == quote) {
      quote = quote == 0 ? byte : 0;
    } else {
      if (byte == '\\') byte = getc(from);
      if (byte != EOF) putc(byte, to);
    }
  }
  putc('\0', to);
  return 1;
}

// Each word of `words` ends with a zero.
static void Expand(const char* word, FILE* words) {
  struct stat status;
  const int is_file = word[0] == '@' && stat(word + 1, &status) == 0 && S_ISREG(status.st_mode);
  FILE* file = is_file ? fopen(word + 1, "re") : NULL;
  if (file == NULL) {
    fwrite(word, 1, strlen(word) + 1, words);
    return;
  }
  while (!feof(file) && CopyWord(file, words)) {
  }
  fclose(file);
}

char** WithResponseFiles(char** arguments) {
  char* text = NULL;
  size_t size = 0;
  FILE* words = open_memstream(&text, &size);
  if (words == NULL) return arguments;
  for (char** at = arguments; *at != NULL; ++at) Expand(*at, words);
  fclose(words);

  char** expanded = (char**)calloc(size + 1, sizeof *expanded);
  if (expanded == NULL) return arguments;
  char** next = expanded;
  for (char* word = text; word < text + size; word += strlen(word) + 1) *next++ = word;
  return expanded;
}
