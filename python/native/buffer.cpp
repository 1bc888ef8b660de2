#include "buffer.hpp"

#include <sys/mman.h>

#include <new>

namespace warpmate::python {
namespace {

/// From this size on, a buffer is a mapping of huge pages. With small pages, the faults on a column
/// of boards would take longer than the chess.
constexpr std::size_t kHugePage = 2 << 20;

}  // namespace

Buffer::~Buffer() {
  if (capacity_ >= kHugePage) {
    munmap(data_, capacity_);
  } else {
    delete[] data_;
  }
}

void Buffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  Buffer larger;
  if (bytes < kHugePage) {
    larger.data_ = new char[bytes];
  } else {
    bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
    const bool is_mapped = capacity_ >= kHugePage;
    void* const pages = is_mapped ? mremap(data_, capacity_, bytes, MREMAP_MAYMOVE)
                                  : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    madvise(pages, bytes, MADV_HUGEPAGE);
    if (is_mapped) {
      data_ = static_cast<char*>(pages);
      capacity_ = bytes;
      return;
    }
    larger.data_ = static_cast<char*>(pages);
  }
  larger.capacity_ = bytes;
  larger.size_ = size_;
  if (size_ > 0) std::memcpy(larger.data_, data_, size_);
  swap(larger);
}

}  // namespace warpmate::python
