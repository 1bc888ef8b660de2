#include "jobs/pass/pass.hpp"

#include "jobs/pass/delivery.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "select/tag_list.hpp"

namespace warpmate {
namespace {

class RunningPass {
 public:
  RunningPass(const Inputs& inputs, const Pass& pass, Outputs& outputs, Observer& observer,
              const std::stop_token& stop)
      : inputs_(inputs),
        pass_(pass),
        outputs_(outputs),
        observer_(observer),
        intake_(inputs, pass.intake, observer),
        delivery_(inputs, intake_.reader(), pass.resume, pass.intake.shard, outputs, observer,
                  stop) {
    if (pass.resume) intake_.reader().keep_checksum();
  }

  Totals run(int threads, const std::stop_token& stop) {
    if (delivery_.is_done()) return delivery_.totals();
    intake_.begin(delivery_.records_done());
    try {
      outputs_.identify_student(intake_.reader(), intake_.reading(), stop);
      run_stages<Entry>({.read = std::bind_front(&Intake::next, &intake_),
                         .prepare = [this](Entry& entry) { prepare(entry); },
                         .admit = [this](Entry& entry) { intake_.admit(entry); },
                         .search = pass_.search,
                         .finish = [this](Entry& entry) { finish(entry); },
                         .write = [this](Entry& entry) { write(entry); },
                         .report = [this](const Progress& progress) { report(progress); }},
                        threads, stop);
      end();
    } catch (...) {
      // An input that has to be mended cannot be resumed.
      if (intake_.has_failed()) delivery_.stop_saving();
      delivery_.save_what_is_done();
      throw;
    }
    return delivery_.totals();
  }

 private:
  template <typename Function, typename... Arguments>
  void for_each_step(Function Step::* function, Arguments&... arguments) const {
    for (const Step& step : pass_.steps) {
      if (step.*function) (step.*function)(arguments...);
    }
  }

  void prepare(Entry& entry) const {
    if (!intake_.replay(entry)) return;
    for_each_step(&Step::inspect, entry);
    if (inputs_.strips) strip(entry.game);
    entry.positions = entry.game.is_position ? 1 : entry.game.moves.size() + 1;
  }

  void finish(Entry& entry) const {
    if (entry.was_written || entry.is_past_end) return;
    if (pass_.intake.copies.put_in_place) pass_.intake.copies.put_in_place(entry);
    outputs_.add_left_out(entry);
    if (entry.is_wanted()) for_each_step(&Step::finish, entry);
  }

  void write(Entry& entry) {
    try {
      for_each_step(&Step::write, entry);
    } catch (...) {
      // The same command would be refused again.
      delivery_.stop_saving();
      throw;
    }
    if (entry.is_wanted() ? !pass_.writes_diagnostics : entry.is_reported_though_left_out()) {
      for (const pgn::Diagnostic& diagnostic : entry.game.diagnostics.all())
        observer_.on_diagnostic(entry.game, diagnostic);
    }
    if (!entry.output().empty()) observer_.on_output();
    delivery_.write(entry);
  }

  void report(const Progress& progress) {
    observer_.on_progress(progress);
    delivery_.save_if_due();
  }

  void end() {
    delivery_.stop_saving();
    intake_.end(delivery_.totals());
    for_each_step(&Step::end);
    if (delivery_.records_done() == 0 && !pass_.intake.shard) note_idle_options();
    delivery_.commit(intake_.reader().mark());
  }

  /// Only a run that has seen the whole input can tell.
  void note_idle_options() {
    if (delivery_.totals().valid() > 0) outputs_.note_absent_tags(observer_);
    if (!inputs_.criteria) return;
    for (const std::shared_ptr<const TagList>& list : inputs_.criteria->tag_lists) {
      if (!list->has_matched()) observer_.on_notice(list->why_nothing_matches());
    }
  }

  const Inputs& inputs_;
  const Pass& pass_;
  Outputs& outputs_;
  Observer& observer_;
  Intake intake_;
  Delivery delivery_;
};

class ProgressOnly final : public Observer {
 public:
  explicit ProgressOnly(Observer& observer) : observer_(observer) {}
  void on_progress(const Progress& progress) override { observer_.on_progress(progress); }

 private:
  Observer& observer_;
};

}  // namespace

Totals run_pass(const Inputs& inputs, const Pass& pass, Outputs& outputs, int threads,
                Observer& observer, const std::stop_token& stop) {
  return RunningPass(inputs, pass, outputs, observer, stop).run(threads, stop);
}

void run_first_pass(const Inputs& inputs, const Pass& pass, int threads, Observer& observer,
                    const std::stop_token& stop) {
  Outputs none({{""}, {}});
  ProgressOnly progress(observer);
  run_pass(inputs, pass, none, threads, progress, stop);
}

}  // namespace warpmate
