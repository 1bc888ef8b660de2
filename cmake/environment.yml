# The compiler and the libraries from conda-forge, for a build without root and for the portable
# tarball. The versions are near Debian 12's, which the tests run on.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=12
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - cli11=2.3
  - fmt=9
  - spdlog=1.11
  - nlohmann_json=3.11
  - zlib
  - zstd-static
  - bzip2
  - liblzma-static
  - libarchive=3.6
  - libutf8proc
  - re2=2022.06.01
  - patchelf
