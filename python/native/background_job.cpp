#include "background_job.hpp"

#include <algorithm>
#include <utility>

#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal/monitor.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::python {

class BackgroundJob::Sink final : public TableSink {
 public:
  Sink(BackgroundJob& job, std::string table, ColumnNames wanted, std::size_t batch_rows)
      : job_(job), table_(std::move(table)), wanted_(std::move(wanted)), batch_rows_(batch_rows) {}

  [[nodiscard]] ColumnNames wanted_columns() const override { return wanted_; }

  void begin(std::vector<ColumnHeading> headings) override {
    batcher_.emplace(headings, batch_rows_);
    const std::scoped_lock lock(job_.mutex_);
    job_.news_.headings.emplace_back(table_, std::move(headings));
    job_.changed_.notify_all();
  }

  void write(std::string_view blocks) override {
    for (ArrowBatch& batch : batcher_->add(blocks)) job_.hand_over(table_, std::move(batch));
  }

  void end() {
    if (ArrowBatch last = batcher_->take(); last.rows > 0) job_.hand_over(table_, std::move(last));
  }

 private:
  BackgroundJob& job_;
  std::string table_;
  ColumnNames wanted_;
  std::size_t batch_rows_;
  std::optional<Batcher> batcher_;
};

std::unique_ptr<cli::Command> make_command(const std::string& name) {
  if (name == "annotate") return cli::make_annotate();
  return name == "eval" ? cli::make_eval() : cli::make_report();
}

BackgroundJob::BackgroundJob(const JobRequest& request)
    : noun_(request.command == "eval" ? "position" : "game"), is_fed_(request.is_fed) {
  auto& command =
      dynamic_cast<cli::JobCommand&>(*commands_.emplace_back(make_command(request.command)));
  std::vector<std::string> words{"warpmate", request.command};
  words.insert(words.end(), request.words.begin(), request.words.end());
  std::vector<char*> pointers;
  pointers.reserve(words.size());
  for (std::string& word : words) pointers.push_back(word.data());
  cli::parse_command_line(pointers, commands_);

  cli::InMemory memory;
  if (is_fed_) memory.feed = std::bind_front(&BackgroundJob::next_row, this);
  for (const auto& [table, columns] : request.tables) {
    const std::size_t stream = std::ranges::find(kStreamOptions, table) - kStreamOptions.begin();
    (stream < kStreams ? memory.sinks[stream] : memory.line_sink) =
        sinks_.emplace_back(std::make_unique<Sink>(*this, table, columns, request.batch_rows))
            .get();
  }
  thread_ = std::thread([this, &command, memory] { run(command, memory); });
}

BackgroundJob::~BackgroundJob() { stop(); }

void BackgroundJob::stop() {
  stop_.request_stop();
  if (thread_.joinable()) thread_.join();
}

void BackgroundJob::run(cli::JobCommand& command, const cli::InMemory& memory) {
  std::optional<Totals> totals;
  std::exception_ptr failure;
  try {
    const Totals done = command.run_job(memory, *this, stop_.get_token());
    for (const std::unique_ptr<Sink>& sink : sinks_) sink->end();
    totals = done;
  } catch (...) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  news_.totals = totals;
  failure_ = failure;
  is_fed_ = false;
  changed_.notify_all();
}

News BackgroundJob::wait() {
  std::unique_lock lock(mutex_);
  const auto has_tables = [this] { return !news_.headings.empty() || !news_.batches.empty(); };
  changed_.wait_for(lock, std::chrono::milliseconds(100),
                    [&] { return has_tables() || wants_rows() || news_.totals || failure_; });
  if (failure_ && news_.batches.empty()) std::rethrow_exception(failure_);
  News news = std::exchange(news_, {});
  news_.first_error = news.first_error;
  news.wants_rows = wants_rows();
  changed_.notify_all();
  return news;
}

void BackgroundJob::feed(std::vector<TableRow> rows, std::uint64_t all_rows) {
  const std::scoped_lock lock(mutex_);
  if (rows.empty()) is_fed_ = false;
  fed_ = std::move(rows);
  all_rows_ = all_rows;
  changed_.notify_all();
}

std::optional<TableRow> BackgroundJob::next_row(const std::stop_token& stop) {
  if (rows_taken_ == rows_.size()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [this] { return !wants_rows(); });
    throw_if_stopped(stop);
    rows_ = std::exchange(fed_, {});
    rows_taken_ = 0;
    changed_.notify_all();
    if (rows_.empty()) return std::nullopt;
  }
  return std::move(rows_[rows_taken_++]);
}

/// It waits for a caller that is slow, so that memory stays flat.
void BackgroundJob::hand_over(const std::string& table, ArrowBatch batch) {
  constexpr std::size_t kMostRowsWaiting = 4096;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop_.get_token(), [&] {
    return news_.batches.empty() || news_.batches.size() * batch.rows < kMostRowsWaiting;
  });
  throw_if_stopped(stop_.get_token());
  news_.batches.emplace_back(table, std::move(batch));
  changed_.notify_all();
}

void BackgroundJob::on_diagnostic(const CheckedGame& game, const pgn::Diagnostic& diagnostic) {
  using pgn::Code;
  const Code code = diagnostic.code;
  // Of the warnings, only those that a user must act on are worth a Python warning.
  if (code == Code::NotUtf8 || code == Code::NulBytes || code == Code::AmbiguousEval) {
    if (codes_told_.insert(code).second) on_notice(diagnostic_line(game, diagnostic));
  } else if (severity_of(code) == pgn::Severity::Error || code == Code::UnsupportedVariant) {
    const std::scoped_lock lock(mutex_);
    if (news_.first_error.empty()) news_.first_error = diagnostic_line(game, diagnostic);
  }
}

void BackgroundJob::on_progress(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  Progress known = progress;
  if (all_rows_ > 0)
    known.share = static_cast<double>(progress.entries) / static_cast<double>(all_rows_);
  news_.progress = cli::progress_line(known, noun_, stopwatch_);
}

void BackgroundJob::on_notice(const std::string& sentence) {
  const std::scoped_lock lock(mutex_);
  news_.notices.push_back(io::as_utf8(sentence));
}

}  // namespace warpmate::python
