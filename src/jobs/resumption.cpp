#include "jobs/resumption.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "io/input.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::vector<std::uint32_t> checksums_of(const std::vector<std::string>& paths,
                                        const std::stop_token& stop) {
  std::vector<std::uint32_t> sums;
  sums.reserve(paths.size());
  for (const std::string& path : paths)
    sums.push_back(io::can_read_twice(path) ? io::checksum_of_file(path, stop) : 0);
  return sums;
}

}  // namespace

bool Resumption::is_possible(Outputs& outputs) {
  return std::ranges::all_of(outputs.files(), &io::Output::is_file);
}

Resumption::Resumption(const ResumeOptions& options, std::vector<std::string> inputs,
                       Outputs& outputs, Totals& totals, const std::stop_token& stop)
    : interval_(options.interval), outputs_(outputs), totals_(totals), files_(outputs.files()) {
  path_ = files_.front()->hidden_path("checkpoint");
  if (outputs.has_summary())
    files_.push_back(&ledger_.emplace(files_.front()->hidden_path("totals")));
  state_.settings = options.settings;
  for (std::size_t stream = 0; stream < kStreams; ++stream) {
    const io::Output* const file = outputs.file(static_cast<Stream>(stream));
    if (file != nullptr)
      state_.settings[std::string(kStreamOptions[stream])] = fs::path(file->path()).filename();
  }
  for (const std::string& path : inputs)
    state_.input_sizes.push_back(io::size_of_input(path).value_or(0));
  // A large input takes a while, which the work need not wait for.
  checksums_ =
      std::async(std::launch::async, checksums_of, std::move(inputs), closing_.get_token());
  try {
    if (const std::optional<Checkpoint> checkpoint =
            options.resumes ? read_checkpoint(path_) : std::nullopt) {
      restore(*checkpoint, stop);
      return;
    }
  } catch (...) {
    closing_.request_stop();
    throw;
  }
  has_started_over_ = fs::remove(path_);
  for (io::Output* const file : files_) static_cast<void>(file->rewind({}));
  outputs.begin();
}

void Resumption::refuse(const std::string& cause) const {
  throw std::runtime_error("cannot resume from " + path_ + ": " + cause +
                           ". Without --resume, the job starts again");
}

void Resumption::restore(const Checkpoint& checkpoint, const std::stop_token& stop) {
  if (const std::string name = first_difference(checkpoint.settings, state_.settings);
      !name.empty())
    refuse(name + " has changed");
  if (checkpoint.outputs.size() != files_.size()) refuse("it is damaged");
  totals_.add(checkpoint.totals);
  // The output may already have replaced the input.
  if (checkpoint.is_finished && !files_.front()->holds(checkpoint.outputs.front()))
    return finish_renaming(checkpoint);
  if (checkpoint.input_sizes != state_.input_sizes) refuse("the input has changed");
  if (!checkpoint.input_checksums.empty()) {
    while (checksums_.wait_for(100ms) != std::future_status::ready) throw_if_stopped(stop);
    state_.input_checksums = checksums_.get();
    if (checkpoint.input_checksums != state_.input_checksums) refuse("the input has changed");
  }
  if (checkpoint.is_finished) return finish_renaming(checkpoint);
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (!files_[i]->rewind(checkpoint.outputs[i]))
      refuse(files_[i]->hidden_path("partial") + " is missing or has changed");
  }
  resumed_ = checkpoint.mark;
  saved_records_ = resumed_.records;
  if (!ledger_) return;
  io::Input input(ledger_->hidden_path("partial"), "", stop);
  pgn::Splitter lines(input);
  while (const std::optional<pgn::Record> line = lines.next_line()) {
    Digest digest = read_digest(line->text);
    outputs_.add(digest);
  }
}

void Resumption::finish_renaming(const Checkpoint& checkpoint) {
  const std::vector<io::Output*> files = outputs_.files();
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code counts_as_other_size;
    if (files[i]->rewind(checkpoint.outputs[i])) {
      files[i]->commit();
    } else if (fs::file_size(files[i]->path(), counts_as_other_size) !=
               checkpoint.outputs[i].size) {
      refuse(files[i]->path() + " is missing or has changed");
    }
  }
  state_.is_finished = true;
  clean_up();
}

void Resumption::note(const Entry& entry) {
  if (entry.mark.records == resumed_.records && entry.mark != resumed_)
    refuse("the input has changed");
  if (ledger_ && entry.digest) ledger_->write(to_line(*entry.digest));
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
  state_.totals = totals_.named();
  state_.outputs.clear();
  // The data is on the disk before the checkpoint that names it.
  for (io::Output* const file : files_) state_.outputs.push_back(file->save());
  write_checkpoint(path_, state_);
  for (io::Output* const file : files_) file->keep(true);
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
  if (ledger_) ledger_->keep(false);
}

}  // namespace warpmate
