// warpmate._native: what the Python package calls. _native.pyi has the types.
#include <fmt/format.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <future>
#include <system_error>

#include "background_job.hpp"
#include "cli/outline.hpp"
#include "cli/program.hpp"
#include "game/position_line.hpp"
#include "perft/count_text.hpp"
#include "pgn/foreign.hpp"
#include "store/totals.hpp"
#include "text_columns.hpp"
#include "warpmate/api/perft.hpp"

namespace warpmate::python {
namespace {

namespace nb = nanobind;

std::vector<std::string> texts_of(const std::vector<nb::bytes>& words) {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const nb::bytes& word : words) texts.emplace_back(word.c_str(), word.size());
  return texts;
}

/// Of a pyarrow.Buffer, or of None.
std::string_view bytes_of(nb::handle buffer) {
  if (buffer.is_none()) return {};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how pyarrow gives it.
  return {reinterpret_cast<const char*>(nb::cast<std::uintptr_t>(buffer.attr("address"))),
          nb::cast<std::size_t>(buffer.attr("size"))};
}

/// It points into the array, which must be a pyarrow.LargeBinaryArray.
TextColumn column_of(std::string name, nb::handle array) {
  const nb::object buffers = array.attr("buffers")();
  const std::string_view offsets = bytes_of(buffers[1]);
  return {std::move(name),
          bytes_of(buffers[0]),
          {reinterpret_cast<const std::int64_t*>(offsets.data()),
           offsets.size() / sizeof(std::int64_t)},
          bytes_of(buffers[2]),
          nb::cast<std::size_t>(array.attr("offset"))};
}

void feed(BackgroundJob& job, const std::vector<std::string>& names, const nb::list& arrays,
          std::uint64_t all_rows) {
  std::vector<TextColumn> columns;
  columns.reserve(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) columns.push_back(column_of(names[i], arrays[i]));
  const std::size_t rows = names.empty() ? 0 : nb::len(nb::handle(arrays[0]));
  const nb::gil_scoped_release released;
  job.feed(rows_of(columns, rows), all_rows);
}

nb::list list_of(const std::vector<ColumnHeading>& headings) {
  constexpr std::array kTypes{"text",   "words", "small_integer", "integer",
                              "number", "flag",  "bitboard",      "bitboards"};
  nb::list list;
  for (const auto& [name, type] : headings)
    list.append(nb::make_tuple(name, kTypes.at(static_cast<std::size_t>(type))));
  return list;
}

nb::dict wait_for_news(BackgroundJob& job) {
  News news = [&] {
    const nb::gil_scoped_release released;
    return job.wait();
  }();
  nb::list headings;
  for (const auto& [table, columns] : news.headings)
    headings.append(nb::make_tuple(table, list_of(columns)));
  nb::list batches;
  for (auto& [table, batch] : news.batches) {
    nb::list columns;
    for (ArrowColumn& column : batch.columns)
      columns.append(nb::make_tuple(column.nulls, std::move(column.validity),
                                    std::move(column.values), std::move(column.text)));
    batches.append(nb::make_tuple(table, batch.rows, columns));
  }
  nb::dict all;
  all["headings"] = headings;
  all["batches"] = batches;
  all["notices"] = news.notices;
  all["first_error"] = news.first_error;
  all["progress"] = news.progress;
  all["wants_rows"] = news.wants_rows;
  all["totals"] = news.totals ? nb::cast(stored::all_counts_of(*news.totals)) : nb::none();
  return all;
}

nb::list options_of(const std::string& name) {
  constexpr std::array kKinds{"inputs", "flag", "text", "texts", "number"};
  const std::unique_ptr<cli::Command> command = make_command(name);
  nb::list options;
  for (const cli::Outline::Item& item : cli::Outline(*command).items)
    options.append(
        nb::make_tuple(item.option.names, kKinds.at(static_cast<std::size_t>(item.kind))));
  return options;
}

Position position_at(const TextColumn& fens, std::size_t row) {
  const std::optional<std::string_view> text = fens.at(row);
  const PositionLine line = read_position_line(text.value_or(""));
  if (text && line.error.empty()) return line.fen.position;
  throw std::invalid_argument(
      fmt::format("fens[{}]: {}", row, text ? line.error : "the value is null"));
}

/// Lets other Python threads run meanwhile, and Ctrl-C stop it.
template <typename Work>
auto run_interruptibly(Work work) {
  const std::stop_source stop;
  auto result = std::async(std::launch::async, work, stop.get_token());
  const auto is_done = [&] {
    const nb::gil_scoped_release released;
    return result.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
  };
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    throw nb::python_error();
  }
  return result.get();
}

Buffer bitboards(nb::handle array) {
  const TextColumn fens = column_of("fens", array);
  return run_interruptibly([&, rows = nb::len(array)](const std::stop_token& stop) {
    Buffer all;
    all.reserve(rows * sizeof(column::Bitboards) + 1);
    for (std::size_t row = 0; row < rows && !stop.stop_requested(); ++row) {
      const column::Bitboards boards = bitboards_of(position_at(fens, row));
      std::memcpy(all.extend(sizeof boards), boards.data(), sizeof boards);
    }
    return all;
  });
}

/// As decimal digits, since a count may have 128 bits.
std::vector<std::string> perft(nb::handle array, int depth, const std::string& device, int threads,
                               int hash) {
  const TextColumn fens = column_of("fens", array);
  return run_interruptibly([&, rows = nb::len(array)](const std::stop_token& stop) {
    std::vector<Position> positions;
    positions.reserve(rows);
    for (std::size_t row = 0; row < rows; ++row) positions.push_back(position_at(fens, row));
    std::vector<std::string> counts;
    counts.reserve(rows);
    for (const Count count : run_perft(positions, depth, {device, threads, hash}, stop))
      counts.push_back(digits_of(count));
    return counts;
  });
}

int run_command(const std::vector<nb::bytes>& given) {
  std::vector<std::string> words = texts_of(given);
  std::vector<char*> pointers;
  pointers.reserve(words.size());
  for (std::string& word : words) pointers.push_back(word.data());
  return static_cast<int>(cli::run_program(pointers));
}

/// A wrong option is a ValueError, and a failing file or device an OSError.
void translate(const std::exception_ptr& failure, void* /*payload*/) {
  const auto message_of = [](const std::exception& error) { return io::as_utf8(error.what()); };
  try {
    std::rethrow_exception(failure);
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, message_of(error).c_str());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  } catch (const std::overflow_error&) {
    throw;
  } catch (const std::runtime_error& error) {
    PyErr_SetString(PyExc_OSError, message_of(error).c_str());
  }
}

void define(nb::module_& module) {
  // A reader that is still open when Python exits is no leak worth a message.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = WARPMATE_VERSION;
  nb::class_<Buffer>(module, "Buffer")
      .def_prop_ro(
          "address",
          [](const Buffer& buffer) { return reinterpret_cast<std::uintptr_t>(buffer.data()); })
      .def_prop_ro("size", &Buffer::size);
  nb::class_<BackgroundJob>(module, "Job")
      .def("__init__",
           [](BackgroundJob* job, const std::string& command, const std::vector<nb::bytes>& words,
              bool is_fed, const std::map<std::string, ColumnNames>& tables,
              std::size_t batch_rows) {
             new (job) BackgroundJob({command, texts_of(words), is_fed, tables, batch_rows});
           })
      .def("wait", wait_for_news)
      .def("feed", feed)
      .def("stop", &BackgroundJob::stop, nb::call_guard<nb::gil_scoped_release>());
  module.def("is_site_export",
             [](const nb::bytes& path) { return pgn::is_site_export(path.c_str()); });
  module.def("options_of", options_of);
  module.def("bitboards", bitboards);
  module.def("perft", perft);
  module.def("run_command", run_command);
}

}  // namespace
}  // namespace warpmate::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares it.
NB_MODULE(_native, module) { warpmate::python::define(module); }
