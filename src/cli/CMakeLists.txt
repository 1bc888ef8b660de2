# Headers only: the packaged spdlog and fmt libraries are shared, and the binary needs only glibc.
find_path(CLI11_INCLUDE_DIR CLI/App.hpp REQUIRED)
find_path(SPDLOG_INCLUDE_DIR spdlog/logger.h REQUIRED)

add_executable(warpmate
  command_line.cpp figures.cpp interrupts.cpp log.cpp main.cpp monitor.cpp
  game_options.cpp summaries.cpp
  annotate.cpp bench.cpp convert.cpp describe.cpp devices.cpp eval.cpp merge.cpp report.cpp
  selftest.cpp uci.cpp validate.cpp
  perft.cpp perft_job.cpp perft_suites.cpp)
target_include_directories(warpmate SYSTEM PRIVATE ${CLI11_INCLUDE_DIR} ${SPDLOG_INCLUDE_DIR})
target_link_libraries(warpmate PRIVATE warpmate_perft warpmate_jobs warpmate_server Threads::Threads)
warpmate_precompile(warpmate)
target_link_options(warpmate PRIVATE -static-libstdc++ -static-libgcc)

# These two libraries take long to optimise, and do little work.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0
  SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(log.cpp PROPERTIES
  COMPILE_DEFINITIONS SPDLOG_FMT_EXTERNAL COMPILE_OPTIONS -O0
  SKIP_PRECOMPILE_HEADERS ON)
