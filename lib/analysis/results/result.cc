#include "analysis/results/parts.h"
#include "base/status.h"

namespace perfkit {

struct Result::State : Parts {
  std::vector<std::string> table_names;
};

Result::Result(Parts parts) {
  const auto state = std::make_shared<State>(State{std::move(parts)});
  state->tables.emplace_back("diagnostics", [&all = state->diagnostics] {
    return TableOf({{"code"}, {"message"}}, all,
                   [](const Diagnostic& each) { return Cells{each.code, each.message}; });
  });
  if (state->gates)
    state->tables.emplace_back("gates", [&all = *state->gates] { return ToTable(all); });
  for (const auto& [name, make] : state->tables) state->table_names.emplace_back(name);
  state_ = state;
}

const std::vector<std::string>& Result::table_names() const { return state_->table_names; }
const Diagnostics& Result::diagnostics() const { return state_->diagnostics; }

std::span<const GateResult> Result::gates() const {
  return state_->gates ? *state_->gates : std::span<const GateResult>();
}

absl::StatusOr<Table> Result::MakeTable(std::string_view name) const {
  std::string others;
  for (const auto& [each, make] : state_->tables) {
    if (each == name) return make();
    others += Cat(" ", each);
  }
  return InvalidArgument("there is no table '", name, "', only:", others);
}

absl::Status Result::Write(const PrintOptions& options, Sink& sink) const {
  const bool for_people = options.format == Format::kText || options.format == Format::kMarkdown;
  if (for_people && state_->describe) {
    ASSIGN_OR_RETURN(const Document document, state_->describe());
    return WriteDocument(document, options, sink);
  }
  if (options.format == Format::kJson && state_->write_json) return state_->write_json(sink);
  ASSIGN_OR_RETURN(const Table table, MakeTable(table_names().front()));
  return WriteTable(table, options, sink);
}

Table OneRow(const std::vector<std::pair<ColumnSpec, Cell>>& facts) {
  std::vector<ColumnSpec> columns;
  Cells cells;
  for (const auto& [column, cell] : facts) {
    columns.push_back(column);
    cells.push_back(cell);
  }
  return TableOf(std::move(columns), std::span(&cells, 1), std::identity());
}

std::pair<ColumnSpec, Cell> VerdictFact(std::span<const GateResult> gates) {
  const std::optional<GateVerdict> verdict = VerdictOf(gates);
  return {{"verdict"}, verdict ? Cell(NameOf(*verdict)) : std::nullopt};
}

Result ToResult(Diagnostics diagnostics) { return Result({.diagnostics = std::move(diagnostics)}); }

}  // namespace perfkit
