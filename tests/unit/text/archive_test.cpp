#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <numeric>
#include <optional>

#include "io/encoders.hpp"
#include "io/input.hpp"
#include "support/property.hpp"

namespace warpmate {
namespace {

using Texts = std::vector<std::string>;

/// What libarchive writes, once `set_up` has chosen the format: each text as a file.
std::string packed(const Texts& texts, int (*set_up)(archive*)) {
  std::string bytes(1 << 20, '\0');
  std::size_t size = 0;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  set_up(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open_memory(writer.get(), bytes.data(), bytes.size(), &size);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), (std::to_string(i) + ".pgn").c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_size(entry.get(), std::ssize(texts[i]));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), texts[i].data(), texts[i].size());
  }
  archive_write_close(writer.get());
  return bytes.substr(0, size);
}

struct Format {
  std::string name;
  /// A zip file has all the texts; another has one stream for each.
  std::string (*pack)(const Texts&);
};

void PrintTo(const Format& format, std::ostream* out) { *out << format.name; }

template <int (*Filter)(archive*)>
std::string stream_of(const Texts& text) {
  return packed(text, [](archive* writer) {
    Filter(writer);
    archive_write_set_options(writer, "compression-level=1");
    return archive_write_set_format_raw(writer);
  });
}

template <io::Compression Kind>
std::string frame_of(const Texts& text) {
  return io::compress(text.front(), Kind);
}

template <char Kind>
std::string zip_of(const Texts& texts) {
  return packed(texts, [](archive* writer) {
    archive_write_set_format_zip(writer);
    return archive_write_set_options(writer, Kind == 's'   ? "compression=store"
                                             : Kind == '6' ? "zip64"
                                                           : "compression=deflate");
  });
}

class Archive : public ::testing::TestWithParam<Format> {
 protected:
  void TearDown() override { std::filesystem::remove(path_); }

  /// Also notes where its streams end: a file that is cut just there is a whole, shorter file.
  std::string pack(const Texts& texts) {
    stream_ends_.clear();
    if (GetParam().name.ends_with(".zip")) return GetParam().pack(texts);
    std::string bytes;
    for (const std::string& text : texts)
      stream_ends_.push_back((bytes += GetParam().pack({text})).size());
    return bytes;
  }

  /// Nothing if it is refused.
  [[nodiscard]] std::optional<std::string> unpack(const std::string& bytes) const {
    static constexpr std::array<std::string_view, 1> kSuffixes{".pgn"};
    std::ofstream(path_, std::ios::binary) << bytes;
    try {
      io::Input input(path_, "", {}, kSuffixes);
      std::string text = input.read_all(1 << 20);
      while (input.next_member()) text += input.read_all(1 << 20);
      return text;
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  std::string path_ = ::testing::TempDir() + std::to_string(getpid()) + GetParam().name;
  std::vector<std::size_t> stream_ends_;
};

Texts draw_games() {
  Texts texts(*rc::gen::inRange(1, 5));
  for (std::string& text : texts) {
    text = "[Round \"" + std::to_string(*rc::gen::arbitrary<unsigned>()) + "\"]\n\n";
    for (int moves = *rc::gen::inRange(0, 40); moves > 0; --moves) text += "Nf3 Nf6 Ng1 Ng8 ";
    text += "*\n\n";
  }
  return texts;
}

std::size_t draw_below(std::size_t end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

TEST_P(Archive, CutOrDamagedGivesAllItsGamesOrFails) {
  testing::check_property(600, [&] {
    const Texts texts = draw_games();
    const std::string all = std::accumulate(texts.begin(), texts.end(), std::string());
    std::string bytes = pack(texts);
    RC_ASSERT(unpack(bytes) == all);
    const std::size_t at = draw_below(bytes.size());
    const std::size_t length = std::min(1 + draw_below(8), bytes.size() - at);
    switch (draw_below(4)) {
      case 0:
        RC_PRE(std::ranges::count(stream_ends_, at) == 0);
        bytes.resize(at);
        break;
      case 1:
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << draw_below(8));
        break;
      case 2:
        bytes.replace(at, length, length, '\0');
        break;
      default:
        bytes.erase(at, length);
    }
    RC_ASSERT(unpack(bytes).value_or(all) == all);
  });
}

INSTANTIATE_TEST_SUITE_P(
    Formats, Archive,
    ::testing::Values(Format{"a.pgn.zst", frame_of<io::Compression::Zstd>},
                      Format{"a.pgn.gz", frame_of<io::Compression::Gzip>},
                      Format{"a.pgn.bz2", stream_of<archive_write_add_filter_bzip2>},
                      Format{"a.pgn.xz", stream_of<archive_write_add_filter_xz>},
                      Format{"deflated.zip", zip_of<'d'>}, Format{"stored.zip", zip_of<'s'>},
                      Format{"64.zip", zip_of<'6'>}));

}  // namespace
}  // namespace warpmate
