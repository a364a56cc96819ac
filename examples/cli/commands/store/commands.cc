// perfkit store put, get, summary, remove and list.

#include <optional>
#include <string>

#include "command.h"
#include "flags.h"
#include "input.h"
#include "output.h"
#include "output_file.h"
#include "perfkit/base/quantity.h"
#include "perfkit/storage/result.h"
#include "perfkit/storage/summary_cache.h"
#include "row_flags.h"

namespace perfkit::cli {
namespace {

class Put final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    id_.Declare(arguments);
    store_.Declare(arguments);
    arguments
        .Positional("FILE", file_,
                    "Required, so a lone argument is this: a self-profile's file or URL, or -")
        .Required(false);
    store_.DeclareWriting(arguments);
    read_.DeclareLimits(arguments);
    format_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    if (!file_) file_ = store_.TakeLocation();
    if (!file_) WrongCall("FILE is required");
    const ProfileId id = id_.Id();
    Must(KeyOf(id));  // Before a download that would be in vain.
    const ProfileStore store = store_.Open(console.monitor());
    const ReadOptions options = read_.Options(console);
    const StoredProfile stored = Must(store.Put(id, store_.OpenProfile(*file_, options), options));
    if (format_.format() == Format::kText) {
      const Document::Paragraph line{"Stored " + FormatBytes(stored.size) + " as " +
                                     store.blobs().Locate(stored.key)};
      Must(WriteDocument({{line}}, {}, console.out()));
    } else {
      format_.Print(console, ToResult(std::vector{stored}));
    }
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  std::optional<std::string> file_;
  IdFlags id_;
  ReadFlags read_;
  FormatFlags format_;
};

class Get final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    id_.Declare(arguments);
    output_.Declare(arguments);
    store_.Declare(arguments);
    read_.DeclareForOneThread(arguments);
  }

  ExitStatus Run(Console& console) override {
    const ProfileId id = id_.Id();
    const ProfileStore store = store_.Open(console.monitor());
    const auto raw = Must(store.GetRaw(id, read_.Options(console)));
    if (!raw) store_.Lacks(store, id);
    if (!raw->damage.ok()) {
      console.Say("warning: the stored object is damaged; only its first " +
                  FormatBytes(raw->source->size()) + " are written");
    }
    output_.Write(console, [&](Sink& sink) { return Copy(*raw->source, sink, console.monitor()); });
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  IdFlags id_;
  OutputFile output_;
  ReadFlags read_;
};

class ShowSummary final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    id_.Declare(arguments);
    rows_.Declare(arguments);
    arguments.Flag("--site", as_site_, "Print the JSON that rustc-perf's site serves");
    arguments.Option("--metric", "SECONDS", metric_,
                     "With --site: what the total percentage is of, such as the CPU time");
    store_.Declare(arguments);
    read_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    if (metric_ && !as_site_) WrongCall("--metric needs --site");
    if (rows_.has_top() && as_site_)
      WrongCall("--site prints every row, so it cannot go with --top");
    if (const Format format = rows_.format().format();
        as_site_ && (format == Format::kCsv || format == Format::kMarkdown)) {
      WrongCall("--site prints JSON only");
    }
    const ProfileId id = id_.Id();
    const ProfileStore store = store_.Open(console.monitor());
    SummaryCache cache(store, {.read = read_.Options(console)});
    const auto cached = Must(cache.Get(id, metric_, console.monitor()));
    if (!cached) store_.Lacks(store, id);
    if (as_site_) {
      console.Warn(cached->summary->diagnostics);
      Must(WriteSiteSummaryJson(cached->site_summary, console.out()));
    } else {
      rows_.Print(console, *cached->summary);
    }
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  IdFlags id_;
  RowFlags rows_;
  bool as_site_ = false;
  std::optional<double> metric_;
  ReadFlags read_;
};

class Remove final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    id_.Declare(arguments);
    store_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    const ProfileId id = id_.Id();
    const ProfileStore store = store_.Open(console.monitor());
    const std::optional<std::string> key = Must(store.Remove(id, console.monitor()));
    if (!key) store_.Lacks(store, id);
    console.Say("Removed " + store.blobs().Locate(*key));
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  IdFlags id_;
};

class List final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Option("--artifact", "A", filter_.artifact, "Only this compiler's");
    arguments.Option("--benchmark", "B", filter_.benchmark, "Only this benchmark's");
    store_.Declare(arguments);
    format_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    const ProfileStore store = store_.Open(console.monitor());
    std::vector<StoredProfile> profiles = Must(store.List(filter_, console.monitor()));
    if (profiles.empty() && format_.format() == Format::kText) {
      console.Say("No profiles found in " + store.blobs().Locate(""));
      return ExitStatus::kDone;
    }
    format_.Print(console, ToResult(std::move(profiles)));
    return ExitStatus::kDone;
  }

 private:
  StoreFlags store_;
  ProfileFilter filter_;
  FormatFlags format_;
};

}  // namespace

std::vector<CommandInfo> StoreCommands() {
  return {
      {"store put", "Keep a self-profile in a folder or a bucket", Create<Put>},
      {"store get", "Fetch a stored self-profile", Create<Get>},
      {"store summary", "Show where a stored self-profile's time went", Create<ShowSummary>},
      {"store remove", "Remove a stored self-profile", Create<Remove>},
      {"store list", "List the stored self-profiles", Create<List>},
  };
}

}  // namespace perfkit::cli
