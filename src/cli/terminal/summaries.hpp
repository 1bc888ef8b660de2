// The lines that several commands end with.
#pragma once

#include "report/totals.hpp"

namespace warpmate::cli {

/// "Annotated 3 games: 5 inaccuracies, ...", and what became of the other games. With a student,
/// the errors are theirs alone.
void summarise_notes(const Totals& totals, std::string_view student);
void summarise_student(const Totals& totals, std::string_view student);
/// `fate` is for the games that cannot be replayed: "Copied unchanged".
void summarise_other_games(const Totals& totals, std::string_view fate);

}  // namespace warpmate::cli
