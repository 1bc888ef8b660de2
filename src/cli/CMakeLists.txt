# Headers only: the packaged spdlog and fmt libraries are shared, and the binary needs only glibc.
find_path(CLI11_INCLUDE_DIR CLI/App.hpp REQUIRED)
find_path(SPDLOG_INCLUDE_DIR spdlog/logger.h REQUIRED)

add_executable(warpmate
  command_line.cpp main.cpp
  commands/annotate.cpp commands/bench.cpp commands/book.cpp commands/convert.cpp
  commands/describe.cpp
  commands/devices.cpp commands/eval.cpp commands/merge.cpp commands/perft.cpp commands/report.cpp
  commands/selftest.cpp commands/uci.cpp commands/validate.cpp
  options/game_options.cpp
  terminal/figures.cpp terminal/interrupts.cpp terminal/log.cpp terminal/monitor.cpp
  terminal/summaries.cpp)
target_include_directories(warpmate SYSTEM PRIVATE ${CLI11_INCLUDE_DIR} ${SPDLOG_INCLUDE_DIR})
target_link_libraries(warpmate PRIVATE warpmate_jobs warpmate_server Threads::Threads)
warpmate_precompile(warpmate)
# No time is spent here but the compiler's.
target_compile_options(warpmate PRIVATE -O1)
target_link_options(warpmate PRIVATE -static-libstdc++ -static-libgcc)

# These two libraries take long to optimise, and do little work.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0
  SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(terminal/log.cpp PROPERTIES
  COMPILE_DEFINITIONS SPDLOG_FMT_EXTERNAL COMPILE_OPTIONS -O0
  SKIP_PRECOMPILE_HEADERS ON)
