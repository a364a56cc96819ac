// Keeps users' text as text. Every function but ShellWord also replaces invalid UTF-8 with U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace perfkit {

// Appends a JSON string with its quotes.
void AppendJsonString(std::string& out, std::string_view text);

// Makes JSON safe inside an HTML or SVG <script>, CDATA or not, without changing its value.
std::string JsonForScript(std::string_view json);

// For element text and quoted attributes, in HTML and XML alike.
std::string EscapeMarkup(std::string_view text);

// For one line or table cell.
std::string EscapeMarkdown(std::string_view text);

// Quoted if need be, with an apostrophe before text that a spreadsheet would run as a formula.
std::string CsvCell(std::string_view text);

// One line with control characters spelled out, so that it cannot steer a terminal.
std::string Printable(std::string_view text);

// One word for a POSIX shell, quoted only if need be.
std::string ShellWord(std::string_view text);

}  // namespace perfkit
