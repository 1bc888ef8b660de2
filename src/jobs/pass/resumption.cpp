#include "jobs/pass/resumption.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "io/input.hpp"
#include "store/part.hpp"
#include "store/summary_log.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// By Stream.
constexpr std::array<Setting, kStreams> kOutputSettings{
    setting::kOutput,  setting::kRejects,    setting::kDuplicates,
    setting::kMoves,   setting::kCandidates, setting::kGames,
    setting::kPuzzles, setting::kPlayers,    setting::kPage};

std::vector<std::uint32_t> checksums_of(const std::vector<std::string>& paths,
                                        const std::stop_token& stop) {
  std::vector<std::uint32_t> sums;
  sums.reserve(paths.size());
  for (const std::string& path : paths)
    sums.push_back(io::can_read_twice(path) ? io::checksum_of_file(path, stop) : 0);
  return sums;
}

/// Whether a file that has taken its name is the one that a checkpoint describes.
bool is_renamed(const std::string& path, const io::OutputState& state,
                const std::stop_token& stop) {
  std::error_code counts_as_other_size;
  return fs::file_size(path, counts_as_other_size) == state.size &&
         (state.checked_from > 0 || io::checksum_of_file(path, stop) == state.checksum);
}

template <typename Read>
void read_lines(const io::Output& log, const std::stop_token& stop, Read read) {
  io::Input input(log.hidden_path("partial"), "", stop);
  pgn::Splitter lines(input);
  std::string whole;
  while (const std::optional<pgn::Record> line = lines.next_line()) {
    whole += line->text;
    if (line->is_last_part) read(std::exchange(whole, {}));
  }
}

}  // namespace

void protect_checkpoints(std::span<io::Output* const> files, bool discards) {
  for (const io::Output* const file : files) {
    const std::string path = file->is_file() ? file->hidden_path(kCheckpointSuffix) : "";
    if (path.empty() || !fs::exists(path) || (discards && fs::remove(path))) continue;
    throw std::invalid_argument(fmt::format(
        "a stopped job was writing {}, and this one would destroy its work. Run that job's command "
        "again to finish it, write elsewhere, or delete its checkpoint {}",
        file->path(), path));
  }
}

std::string mixed_releases_notice(std::string_view subject,
                                  const std::vector<std::string>& labels) {
  return fmt::format(
      "{}, in which what is built in has changed: {}. Each game's Warpmate tag says what made it; "
      "starting afresh with --restart would give a uniform file",
      subject, fmt::join(labels, ", "));
}

std::optional<Totals> totals_of_whole_part(const std::string& path, const Settings& settings,
                                           const Inputs& inputs, Observer& observer,
                                           const std::stop_token& stop) {
  Reader reader(inputs, Content::Games);
  if (!std::ranges::all_of(reader.paths(), io::can_read_twice)) return std::nullopt;
  Differences differences;
  PartTrailer trailer;
  try {
    PartReader part(path, stop);
    differences = compare(part.header().settings, settings);
    if (!differences.by_user.empty()) return std::nullopt;
    while (part.next()) continue;
    trailer = part.trailer();
  } catch (const std::runtime_error&) {
    throw_if_stopped(stop);
    return std::nullopt;
  }
  reader.keep_checksum();
  while (reader.next(stop)) continue;
  if (reader.mark() != trailer.input) return std::nullopt;
  if (!differences.by_release.empty())
    observer.on_notice(
        mixed_releases_notice(path + " is from another release", differences.by_release));
  return trailer.totals;
}

bool Resumption::is_possible(Outputs& outputs) {
  return !outputs.has_sink() && std::ranges::all_of(outputs.files(), &io::Output::is_file);
}

Resumption::Resumption(const ResumeOptions& options, std::vector<std::string> inputs,
                       Outputs& outputs, Totals& totals, Observer& observer,
                       const std::stop_token& stop)
    : interval_(options.interval),
      outputs_(outputs),
      totals_(totals),
      path_(outputs.files().front()->hidden_path(kCheckpointSuffix)) {
  state_.settings = options.settings;
  list_files();
  for (const std::string& path : inputs)
    state_.input_sizes.push_back(io::size_of_input(path).value_or(0));
  // A large input takes a while, which the work need not wait for.
  checksums_ =
      std::async(std::launch::async, checksums_of, std::move(inputs), closing_.get_token());
  try {
    const std::vector<io::Output*> files = outputs.files();
    protect_checkpoints(std::span(files).subspan(1), options.restarts);
    if (const std::optional<Checkpoint> checkpoint =
            options.restarts ? std::nullopt : read_checkpoint(path_)) {
      restore(*checkpoint, observer, stop);
      return;
    }
  } catch (...) {
    closing_.request_stop();
    throw;
  }
  if (fs::remove(path_))
    observer.on_notice("Starting again: the checkpoint of an earlier run is discarded");
  for (const File& file : files_) static_cast<void>(file.output->rewind({}, stop));
  outputs.begin();
}

void Resumption::refuse(std::string_view cause) const { refuse_checkpoint(path_, cause); }

void Resumption::list_files() {
  for (std::size_t stream = 0; stream < kStreams; ++stream) {
    io::Output* const file = outputs_.file(static_cast<Stream>(stream));
    if (file == nullptr) continue;
    state_.settings.set(kOutputSettings[stream], fs::path(file->path()).filename());
    files_.push_back({kOutputSettings[stream].key, file, false});
  }
  const auto open = [this](std::optional<io::Output>& file, const JobLog& log) {
    files_.push_back(
        {log.key, &file.emplace(files_.front().output->hidden_path(log.suffix)), true});
  };
  if (outputs_.has_summary()) open(summary_log_, kSummaryLog);
  if (outputs_.file(PuzzlesStream) != nullptr) open(puzzle_log_, kPuzzleLog);
}

io::OutputState Resumption::state_in(const Checkpoint& checkpoint, const File& file) const {
  const auto found = checkpoint.files.find(file.key);
  if (found != checkpoint.files.end()) return found->second;
  // Version 1 kept no log of puzzles.
  if (file.key != kPuzzleLog.key) refuse("it is damaged");
  return {};
}

void Resumption::restore(const Checkpoint& checkpoint, Observer& observer,
                         const std::stop_token& stop) {
  const Differences differences = compare(checkpoint.settings, state_.settings);
  if (!differences.by_user.empty()) refuse(differences.by_user.front() + " has changed");
  totals_ = checkpoint.totals;
  const File& first = files_.front();
  // The output may already have replaced the input.
  if (checkpoint.is_finished && !first.output->holds(state_in(checkpoint, first), stop))
    return finish_renaming(checkpoint, stop);
  require_same_input(checkpoint, stop);
  if (checkpoint.is_finished) return finish_renaming(checkpoint, stop);
  for (const File& file : files_) {
    if (!file.output->rewind(state_in(checkpoint, file), stop))
      refuse(file.output->hidden_path("partial") + " is missing or has changed");
  }
  // A table goes on with the columns that it began with.
  outputs_.for_each_table([&](Stream stream, auto& table) {
    const auto names = checkpoint.columns.find(std::string(kOutputSettings[stream].key));
    if (names == checkpoint.columns.end() || names->second.empty()) refuse("it is damaged");
    table.keep_only(names->second);
  });
  resumed_ = checkpoint.mark;
  saved_records_ = resumed_.records;
  read_logs(stop);
  observer.on_notice(fmt::format("Resuming after {} {}",
                                 totals_.position_lines > 0 ? "position" : "game", totals_.games));
  state_.settings.go_on_from(checkpoint.settings);
  if (differences.by_release.empty()) return;
  std::string notice =
      mixed_releases_notice("The job began with another release", differences.by_release);
  if (state_.settings.may_go_on_as_bulk()) {
    notice +=
        ". The effort standard now costs more. This job may go on with --effort bulk instead, "
        "which has the quality that it began with";
  }
  observer.on_notice(notice);
}

void Resumption::require_same_input(const Checkpoint& checkpoint, const std::stop_token& stop) {
  if (checkpoint.input_sizes != state_.input_sizes) refuse("the input has changed");
  if (checkpoint.input_checksums.empty()) return;
  while (checksums_.wait_for(100ms) != std::future_status::ready) throw_if_stopped(stop);
  state_.input_checksums = checksums_.get();
  if (checkpoint.input_checksums != state_.input_checksums) refuse("the input has changed");
}

void Resumption::read_logs(const std::stop_token& stop) {
  if (puzzle_log_)
    read_lines(*puzzle_log_, stop, [this](std::string_view line) { outputs_.add_puzzle(line); });
  if (!summary_log_) return;
  read_lines(*summary_log_, stop, [this](std::string_view line) {
    std::optional<GameSummary> game = read_summary_line(line);
    if (!game) refuse(summary_log_->hidden_path("partial") + " is damaged");
    outputs_.add(*game);
  });
}

void Resumption::finish_renaming(const Checkpoint& checkpoint, const std::stop_token& stop) {
  // No file takes its name unless all are whole.
  std::vector<io::Output*> unnamed;
  for (const File& file : files_) {
    if (file.is_log) continue;
    const io::OutputState state = state_in(checkpoint, file);
    if (file.output->rewind(state, stop)) {
      unnamed.push_back(file.output);
    } else if (!is_renamed(file.output->path(), state, stop)) {
      refuse(file.output->path() + " is missing or has changed");
    }
  }
  for (io::Output* const output : unnamed) output->commit();
  state_.is_finished = true;
  clean_up();
}

void Resumption::note(const Entry& entry) {
  if (entry.mark.records == resumed_.records && entry.mark != resumed_)
    refuse("the input has changed");
  const EntryRows& rows = entry.rows;
  if (summary_log_ && rows.summary)
    summary_log_->write(summary_line(*rows.summary, rows.page_facts.get()));
  for (const PuzzleLine& line : rows.puzzles) puzzle_log_->write(line.position + '\n');
  state_.mark = entry.mark;
}

void Resumption::save_if_due() {
  if (std::chrono::steady_clock::now() - last_save_ >= interval_) save();
}

void Resumption::save() {
  if (state_.mark.records <= saved_records_) return;
  last_save_ = std::chrono::steady_clock::now();
  write_state();
  saved_records_ = state_.mark.records;
}

void Resumption::write_state() {
  if (checksums_.valid() &&
      checksums_.wait_for(saved_records_ == 0 ? 200ms : 0ms) == std::future_status::ready) {
    state_.input_checksums = checksums_.get();
  }
  state_.totals = totals_;
  outputs_.for_each_table([this](Stream stream, const auto& table) {
    state_.columns[std::string(kOutputSettings[stream].key)] = table.names();
  });
  // The data is on the disk before the checkpoint that names it.
  for (const File& file : files_) state_.files[std::string(file.key)] = file.output->save();
  write_checkpoint(path_, state_);
  for (const File& file : files_) file.output->keep(true);
}

void Resumption::commit() {
  if (state_.mark.records < resumed_.records) refuse("the input has changed");
  if (has_checkpoint()) {
    for (io::Output* const file : outputs_.files()) file->finish();
    state_.is_finished = true;
    write_state();
  }
  outputs_.commit();
  clean_up();
}

void Resumption::clean_up() {
  fs::remove(path_);
  for (const File& file : files_) {
    if (file.is_log) file.output->keep(false);
  }
}

}  // namespace warpmate
