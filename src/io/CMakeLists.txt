# Static, so that the binary needs only glibc.
set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)

warpmate_library(io SOURCES decoders.cpp encoders.cpp input.cpp output.cpp paths.cpp utf8.cpp
  USES ZLIB::ZLIB ${ZSTD_LIBRARY})
target_compile_definitions(warpmate_io PRIVATE ZLIB_CONST)
target_include_directories(warpmate_io SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
# Internal headers are named from src/, here and in every folder that uses this one.
target_include_directories(warpmate_io PUBLIC ${PROJECT_SOURCE_DIR}/src)
