#include "io/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <random>
#include <utility>

#include "io/descriptor.hpp"
#include "io/encoders.hpp"

namespace warpmate::io {
namespace {

namespace fs = std::filesystem;

class Stream : public Sink {
 public:
  Stream(int descriptor, const std::string& name) : file_(descriptor, "write", name), name_(name) {
    // A person at a terminal should see each result as it comes.
    if (isatty(descriptor) != 0) buffer_limit_ = 1;
  }

  void write(std::string_view bytes) override {
    buffer_ += bytes;
    if (buffer_.size() >= buffer_limit_) flush();
  }
  void commit() override { flush(); }
  std::string set_aside() override {
    flush();
    return "";
  }

 protected:
  [[nodiscard]] int descriptor() const { return file_.number(); }
  void check(int status) const {
    if (status != 0) throw_errno("write", name_);
  }

 private:
  void flush() {
    for (std::string_view rest = buffer_; !rest.empty();) {
      const ssize_t count = ::write(file_.number(), rest.data(), rest.size());
      if (count < 0 && errno != EINTR) throw_errno("write", name_);
      if (count > 0) rest.remove_prefix(count);
    }
    buffer_.clear();
  }

  Descriptor file_;
  std::string name_;
  std::string buffer_;
  std::size_t buffer_limit_ = 64 << 10;
};

class AtomicFile final : public Stream {
 public:
  AtomicFile(const std::string& name, fs::path target, fs::path partial)
      : Stream(open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), name),
        target_(std::move(target)),
        partial_(std::move(partial)) {
    struct stat old{};
    if (stat(target_.c_str(), &old) == 0) fchmod(descriptor(), old.st_mode & 0777);
  }
  ~AtomicFile() override {
    if (!committed_) unlink(partial_.c_str());
  }

  void commit() override {
    Stream::commit();
    check(fsync(descriptor()));
    check(std::rename(partial_.c_str(), target_.c_str()));
    committed_ = true;
  }

  std::string set_aside() override {
    const std::string name = target_.filename().string();
    for (int number = 1; number == 1 || fs::exists(target_); ++number) {
      target_.replace_filename("unfinished-" + std::to_string(number) + '-' + name);
    }
    commit();
    return target_.string();
  }

 private:
  fs::path target_;
  fs::path partial_;
  bool committed_ = false;
};

fs::path partial_path(const fs::path& target) {
  constexpr std::size_t kLongestStem = 200;
  std::string name = ".";
  name.append(target.filename().string(), 0, kLongestStem).append(".");
  return target.parent_path() /
         name.append(std::to_string(std::random_device{}())).append(".partial");
}

std::unique_ptr<Sink> open_file(const std::string& path) {
  if (path == kStandardStream || is_standard_output(path)) {
    return std::make_unique<Stream>(dup(STDOUT_FILENO), "standard output");
  }
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return std::make_unique<Stream>(open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
  }
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT || path.empty()) {
    throw_errno("write", path);
  }
  // A symbolic link stays one, and the file behind it is replaced.
  const fs::path target = exists ? fs::canonical(path) : fs::path(path);
  return std::make_unique<AtomicFile>(path, target, partial_path(target));
}

}  // namespace

std::unique_ptr<Sink> open_output(const std::string& path) {
  return compress(open_file(path), compression_of(path));
}

}  // namespace warpmate::io
