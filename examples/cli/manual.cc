#include "manual.h"

#include <string_view>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "parser.h"
#include "perfkit/config.h"

namespace perfkit::cli {
namespace {

constexpr std::string_view kOpening = R"roff(.nh
.ad l
.SH NAME
perfkit \- measure and speed up compilers
.SH SYNOPSIS
.B perfkit
.IR COMMAND " [" OPTIONS ]
.br
.B perfkit
.RI [ COMMAND ]
.B \-\-help
.br
.B perfkit \-\-version
.SH DESCRIPTION
.B perfkit
reads the self\-profiles that rustc records, and summarizes, compares, draws and stores them.
It also counts instructions under Valgrind, and turns training runs into PGO and BOLT profiles.
.PP
An
.I INPUT
is a file, a folder, an object's URL, or
.B \-
for standard input.
It may be compressed with snappy, gzip, xz or zstd.
Results go to standard output, and progress and warnings to standard error.
.B \-o \-
names standard output.
.SH COMMANDS
)roff";

constexpr std::string_view kClosing = R"roff(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Failed.
.TP
.B 2
A wrong call.
.TP
.B 3
A gate such as
.B \-\-fail\-above
tripped.
.TP
.B 4
Not found in the store.
.SH ENVIRONMENT
.TP
.B TMPDIR
Where large compressed inputs and pipes are unpacked.
.TP
.B NO_COLOR
Turns colour off.
.TP
.BR AWS_ACCESS_KEY_ID ", " AWS_SECRET_ACCESS_KEY ", " AWS_PROFILE ", " AWS_REGION ", " AWS_ENDPOINT_URL
The keys and place of an S3 store.
.SH EXAMPLES
Profile a build, and see where its time went:
.PP
.RS
.nf
perfkit record \-o profiles \-\- cargo build
perfkit summarize profiles \-\-top 20
perfkit render flamegraph profiles \-o flame.svg
.fi
.RE
.SH SEE ALSO
.BR rustc (1),
.BR cargo (1),
.BR valgrind (1),
.BR llvm\-profdata (1)
)roff";

// Text that prints as it is: left alone, roff turns these characters into typographic ones.
std::string Escape(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\\", "\\e"},
                                    {"-", "\\-"},
                                    {"'", "\\(aq"},
                                    {"`", "\\(ga"},
                                    {"\"", "\\(dq"},
                                    {"^", "\\(ha"},
                                    {"~", "\\(ti"},
                                    {"\n", " "}});
}

// The mark in front keeps a leading full stop from starting a request.
std::string Line(const std::string& text) { return "\\&" + Escape(text) + "\n"; }
std::string Bold(const std::string& text) { return "\\fB" + Escape(text) + "\\fR"; }
std::string Italic(const std::string& text) { return "\\fI" + Escape(text) + "\\fR"; }

std::string Term(const Argument& argument) {
  using Kind = Argument::Kind;
  if (argument.kind == Kind::kPositional || argument.kind == Kind::kTrailing) {
    return Italic(argument.names);
  }
  const std::string names = Bold(absl::StrReplaceAll(argument.names, {{",", ", "}}));
  if (argument.kind == Kind::kFlag) return names;
  if (argument.choices.empty()) return names + " " + Italic(argument.value_name);
  return names + " " + Escape(absl::StrJoin(argument.choices, "|"));
}

std::string Section(const CommandInfo& info) {
  const auto command = info.create();
  Arguments arguments;
  command->Declare(arguments);

  std::string text = ".SS " + Escape(std::string(info.name)) + "\n";
  text += Bold(Usage(info, arguments)) + "\n.PP\n" + Line(std::string(info.summary) + ".");
  for (const Argument& argument : arguments.all()) {
    text += ".TP\n" + Term(argument) + "\n" + Line(argument.help);
  }
  return text;
}

}  // namespace

std::string ManPage(const std::vector<CommandInfo>& commands) {
  std::string page = ".TH PERFKIT 1 \"\" \"perfkit " PERFKIT_VERSION "\" \"User Commands\"\n";
  page += kOpening;
  for (const CommandInfo& command : commands) page += Section(command);
  page += kClosing;
  return page;
}

}  // namespace perfkit::cli
