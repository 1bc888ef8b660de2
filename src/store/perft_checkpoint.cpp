#include "store/perft_checkpoint.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "io/checksum.hpp"
#include "io/input.hpp"
#include "io/output.hpp"
#include "perft/count_text.hpp"
#include "store/checkpoint.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kPerftHeading = "warpmate perft checkpoint ";
constexpr std::size_t kChecksumDigits = 8;

std::string checksum_digits(std::string_view text) {
  return fmt::format("{:0{}x}", io::checksum(text), kChecksumDigits);
}

Count next_count(std::istream& words) {
  std::string word;
  words >> word;
  return read_count(word).value();
}

std::string text_of_checkpoint(const std::string& path) {
  constexpr std::size_t kLargestFile = std::size_t{2} << 30;
  std::string text = io::Input(path, "", {}).read_all(kLargestFile);
  if (!text.starts_with(kPerftHeading))
    throw std::runtime_error(path + " exists, and is not a perft checkpoint");
  return text;
}

}  // namespace

std::string identify_tasks(std::span<const PerftTask> tasks, std::size_t width) {
  std::string text = std::to_string(width);
  for (PerftTask task : tasks) {
    task.position.set_counters(0, 1);
    text += fmt::format("\n{} {}", to_fen(task.position), task.depth);
  }
  return checksum_digits(text);
}

void write_checkpoint(const std::string& path, const std::string& identity, const PerftWork& rest) {
  std::ostringstream text;
  text << kPerftHeading << "1\n"
       << identity << ' ' << rest.width << ' ' << rest.sums.size() << ' ' << rest.pieces.size()
       << '\n';
  for (const Count sum : rest.sums) text << digits_of(sum) << '\n';
  for (const PerftPiece& piece : rest.pieces) {
    text << piece.task << ' ' << piece.depth << ' ' << digits_of(piece.paths) << ' '
         << to_fen(piece.position) << '\n';
  }
  io::Output file(path);
  file.write(text.view());
  file.write(checksum_digits(text.view()) + '\n');
  file.commit();
}

void discard_perft_checkpoint(const std::string& path) {
  // A name that was given by mistake must not cost another kind of file.
  text_of_checkpoint(path);
  std::filesystem::remove(path);
}

PerftWork read_checkpoint(const std::string& path, const std::string& identity) {
  const std::string text = text_of_checkpoint(path);
  if (text.compare(kPerftHeading.size(), 2, "1\n") != 0)
    refuse_checkpoint(path, "a newer warpmate wrote it");
  const std::string body = text.substr(0, text.size() - kChecksumDigits - 1);
  if (text != body + checksum_digits(body) + '\n') refuse_checkpoint(path, "it is damaged");

  std::istringstream words(body.substr(kPerftHeading.size() + 1));
  PerftWork work;
  std::string found;
  std::size_t sums = 0;
  std::size_t pieces = 0;
  words >> found >> work.width >> sums >> pieces;
  if (found != identity) refuse_checkpoint(path, "it is of other positions, depths or options");
  while (work.sums.size() < sums) work.sums.push_back(next_count(words));
  while (work.pieces.size() < pieces) {
    PerftPiece& piece = work.pieces.emplace_back();
    words >> piece.task >> piece.depth;
    piece.paths = next_count(words);
    std::getline(words, found);
    const ParsedFen parsed = parse_fen(found);
    if (!parsed.ok() || piece.task >= sums / work.width) refuse_checkpoint(path, "it is damaged");
    piece.position = parsed.position;
  }
  return work;
}

}  // namespace warpmate
