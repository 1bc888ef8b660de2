warpmate_library(io
  SOURCES csv.cpp decoders.cpp encoders.cpp file_check.cpp input.cpp output.cpp paths.cpp
    split_folder.cpp temporary_file.cpp utf8.cpp zip.cpp
  USES external::libarchive external::bzip2 external::liblzma external::zlib external::zstd
    Threads::Threads)
target_compile_definitions(warpmate_io PRIVATE ZLIB_CONST)

target_sources(warpmate_io PRIVATE json_writer.cpp)
target_link_libraries(warpmate_io PRIVATE nlohmann_json::nlohmann_json)
