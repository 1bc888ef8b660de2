#include "jobs/pass/delivery.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "jobs/pass/counting.hpp"

namespace warpmate {

Delivery::Delivery(const Inputs& inputs, const Reader& reader,
                   const std::optional<ResumeOptions>& resume, std::optional<Shard> shard,
                   Outputs& outputs, Observer& observer, const std::stop_token& stop)
    : resume_(resume), shard_(shard), outputs_(outputs), observer_(observer) {
  begin(reader, stop);
  is_done_ = resumption_ && (resumption_->is_finished() || finds_part_done(inputs, stop));
}

void Delivery::begin(const Reader& reader, const std::stop_token& stop) {
  if (resume_ && Resumption::is_possible(outputs_)) {
    resumption_.emplace(*resume_, reader.paths(), outputs_, totals_, observer_, stop);
    if (records_done() > 0 || resumption_->is_finished()) return;
  } else if (resume_ && resume_->resumes) {
    throw std::invalid_argument(
        "--resume and --checkpoint-seconds need every output to be a file; see -o");
  } else {
    protect_checkpoints(outputs_.files(), resume_ && resume_->restarts);
    outputs_.begin();
  }
  if (shard_) outputs_.file(MainStream)->write(line_of(PartHeader{*shard_, resume_->settings}));
}

/// When one rank of a cluster fails, all are started again, those that had finished too.
bool Delivery::finds_part_done(const Inputs& inputs, const std::stop_token& stop) {
  if (!shard_ || resume_->restarts || records_done() > 0) return false;
  // A part does not say whether the other files beside it are of its run.
  if (!resume_->resumes && outputs_.files().size() > 1) return false;
  const auto is_there = [](const io::Output* file) {
    return std::filesystem::exists(file->path());
  };
  if (!std::ranges::all_of(outputs_.files(), is_there)) return false;
  const std::string& path = outputs_.file(MainStream)->path();
  const std::optional<Totals> totals =
      totals_of_whole_part(path, resume_->settings, inputs, observer_, stop);
  if (!totals) return false;
  totals_ = *totals;
  observer_.on_notice(path + " is already complete");
  return true;
}

void Delivery::write(Entry& entry) {
  if (entry.is_abandoned && resumption_ && can_save_) resumption_->save();
  const bool could_save = std::exchange(can_save_, false) && !entry.is_abandoned;
  outputs_.write(entry.rows);
  if (!entry.was_written) add_to_totals(totals_, entry);
  if (resumption_) resumption_->note(entry);
  can_save_ = could_save;
}

void Delivery::save_if_due() {
  if (!resumption_ || !std::exchange(can_save_, false)) return;
  resumption_->save_if_due();
  can_save_ = true;
}

void Delivery::commit(InputMark whole_input) {
  if (shard_)
    outputs_.file(MainStream)->write(line_of(PartTrailer{whole_input, totals_, resume_->settings}));
  outputs_.end(totals_, observer_);
  resumption_ ? resumption_->commit() : outputs_.commit();
}

void Delivery::save_what_is_done() {
  if (!resumption_) return;
  if (can_save_) resumption_->save();
  if (resumption_->has_checkpoint())
    observer_.on_notice("The same command goes on from the last checkpoint");
}

}  // namespace warpmate
