// The options of the commands that read games, and of those that write tables.
#pragma once

#include "cli/command.hpp"
#include "jobs/pass/outputs.hpp"
#include "jobs/pass/reader.hpp"

namespace warpmate::cli {

/// The inputs, how they are read, and which of their games are wanted.
class GameOptions {
 public:
  /// `outputs`, which must outlive this, gets the files for the games that are left out.
  void declare(Arguments& arguments, const std::string& name, const std::string& kinds,
               OutputPaths& outputs);
  /// Only for a command that writes PGN.
  void declare_strip(Arguments& arguments);
  /// Throws std::invalid_argument for a value that cannot be read. If `--student` is an alias, the
  /// outputs get its name.
  [[nodiscard]] Inputs inputs() const;

 private:
  void declare_by_tags(Arguments& arguments);
  void declare_by_moves(Arguments& arguments);
  void declare_repeats(Arguments& arguments);
  void read_aliases(Inputs& inputs) const;

  Inputs inputs_;
  OutputPaths* outputs_ = nullptr;
  Criteria criteria_;
  std::vector<std::string> tag_lists_;
  std::string notation_;
  std::string letters_;
  std::string aliases_;
  std::int64_t first_ = 0;
  bool dedupes_ = false;
  bool dedupes_moves_ = false;
  bool dedupes_near_ = false;
};

Notation notation_named(const std::string& name);
inline const std::vector<std::string> kNotationNames{"san", "descriptive", "uci"};
inline const std::vector<std::string> kDedupeOptions{"--dedupe", "--dedupe-near", "--dedupe-moves"};

void declare_openings(Arguments& arguments, OutputPaths& outputs);
void declare_overwrite(Arguments& arguments, OutputPaths& outputs);

/// Whether a command has the results of a search, which some tables need.
enum class Searches : bool { No, Yes };
void declare_tables(Arguments& arguments, OutputPaths& outputs, Searches searches);
/// Throws std::invalid_argument for a `--column` or `--openings` that no output would show.
void require_tables_for_options(const OutputPaths& outputs);

/// `-o`, `--overwrite` and `--no-pgn`.
class PgnOptions {
 public:
  void declare(Arguments& arguments, OutputPaths& outputs);
  void apply(OutputPaths& outputs) const;

 private:
  bool has_no_pgn_ = false;
};

}  // namespace warpmate::cli
