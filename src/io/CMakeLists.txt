# Static, so that the binary needs only glibc.
set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)
find_path(ARCHIVE_INCLUDE_DIR archive.h REQUIRED)
# libarchive reads zip files, and calls the other three.
foreach(library archive bz2 lzma nettle)
  find_library(${library}_LIBRARY NAMES lib${library}.a ${library} REQUIRED)
  list(APPEND archive_libraries ${${library}_LIBRARY})
endforeach()

warpmate_library(io
  SOURCES decoders.cpp encoders.cpp file_check.cpp input.cpp output.cpp paths.cpp
    split_folder.cpp utf8.cpp zip.cpp
  USES ${archive_libraries} ZLIB::ZLIB ${ZSTD_LIBRARY} Threads::Threads)
target_compile_definitions(warpmate_io PRIVATE ZLIB_CONST)
target_include_directories(warpmate_io SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR} ${ARCHIVE_INCLUDE_DIR})
# Internal headers are named from src/, here and in every folder that uses this one.
target_include_directories(warpmate_io PUBLIC ${PROJECT_SOURCE_DIR}/src)

find_package(nlohmann_json REQUIRED)
target_sources(warpmate_io PRIVATE json_writer.cpp)
target_link_libraries(warpmate_io PRIVATE nlohmann_json::nlohmann_json)
