#include "store/checkpoint.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

#include "io/checksum.hpp"
#include "io/input.hpp"
#include "store/codes.hpp"
#include "store/version1.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kHeading = "warpmate checkpoint ";
constexpr int kVersion = 3;

std::string first_line(int version, std::string_view body) {
  return fmt::format("{}{} {}\n", kHeading, version, io::checksum(body));
}

Json json_of(const Checkpoint& checkpoint) {
  Json files = Json::object();
  for (const auto& [key, state] : checkpoint.files) {
    files[key] = {{"bytes", state.size},
                  {"crc32", state.checksum},
                  {"crc32_from", state.checked_from},
                  {"pending", Json::binary({state.pending.begin(), state.pending.end()})}};
  }
  return {{"settings", checkpoint.settings.values},
          {"presets", checkpoint.settings.presets},
          {"input_bytes", checkpoint.input_sizes},
          {"input_crc32", checkpoint.input_checksums},
          {"records", checkpoint.mark.records},
          {"records_crc32", checkpoint.mark.checksum},
          {"totals", stored::counts_of(checkpoint.totals)},
          {"files", files},
          {"columns", checkpoint.columns},
          {"finished", checkpoint.is_finished}};
}

Checkpoint checkpoint_of(const Json& json) {
  Checkpoint checkpoint{.settings = stored_settings(json.at("settings"), json.at("presets")),
                        .input_sizes = json.at("input_bytes"),
                        .input_checksums = json.at("input_crc32"),
                        .mark = {json.at("records"), json.at("records_crc32")},
                        .totals = stored::totals_of(json.at("totals")),
                        .files = {},
                        .columns = json.at("columns"),
                        .is_finished = json.at("finished")};
  for (const auto& [key, file] : json.at("files").items()) {
    const auto& pending = file.at("pending").get_binary();
    checkpoint.files[key] = {.size = file.at("bytes"),
                             .checked_from = file.at("crc32_from"),
                             .checksum = file.at("crc32"),
                             .pending = {pending.begin(), pending.end()}};
  }
  return checkpoint;
}

/// Nothing unless it is whole and of a version that we know.
std::optional<Checkpoint> decode(std::string_view bytes) try {
  const std::string_view body = bytes.substr(bytes.find('\n') + 1);
  // Versions 2 and 3 differ only in the lines of the summary log.
  if (bytes.starts_with(first_line(kVersion, body)) || bytes.starts_with(first_line(2, body)))
    return checkpoint_of(Json::from_cbor(body));
  if (bytes.starts_with(first_line(1, body)))
    return checkpoint_of(stored::version1::migrate_checkpoint(Json::from_cbor(body)));
  return std::nullopt;
} catch (const Json::exception&) {
  return std::nullopt;
} catch (const stored::Damaged&) {
  return std::nullopt;
}

}  // namespace

void refuse_checkpoint(const std::string& path, std::string_view cause) {
  throw std::runtime_error(fmt::format(
      "cannot resume from {}: {}. To discard that job's work and start again, add --restart", path,
      cause));
}

void write_checkpoint(const std::string& path, const Checkpoint& checkpoint) {
  std::string body;
  Json::to_cbor(json_of(checkpoint), body);
  io::Output file(path);
  file.write(first_line(kVersion, body));
  file.write(body);
  file.commit();
}

std::optional<Checkpoint> read_checkpoint(const std::string& path) {
  constexpr std::size_t kMostBytes = 256 << 20;
  if (!std::filesystem::exists(path)) return std::nullopt;
  const std::string bytes = io::read_binary(path, kMostBytes);
  if (std::optional<Checkpoint> checkpoint = decode(bytes)) return checkpoint;
  const bool is_newer = stored::version_after(kHeading, bytes) > kVersion;
  refuse_checkpoint(path, is_newer ? "a newer warpmate wrote it" : "it is damaged");
}

}  // namespace warpmate
