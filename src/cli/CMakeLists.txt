warpmate_library(cli SOURCES
  command_line.cpp program.cpp
  commands/annotate.cpp commands/bench.cpp commands/book.cpp commands/convert.cpp
  commands/describe.cpp
  commands/devices.cpp commands/eval.cpp commands/merge.cpp commands/perft.cpp commands/report.cpp
  commands/selftest.cpp commands/uci.cpp commands/validate.cpp
  options/game_options.cpp
  terminal/figures.cpp terminal/interrupts.cpp terminal/log.cpp terminal/monitor.cpp
  terminal/core_limits.cpp terminal/summaries.cpp
  USES warpmate_jobs warpmate_server Threads::Threads external::CLI11 external::spdlog)
warpmate_optimise_lightly(warpmate_cli)

add_executable(warpmate main.cpp)
target_link_libraries(warpmate PRIVATE warpmate_cli)
# A shared RE2 brings the shared C++ library with it, and a process must not have two.
if(RE2_LIBRARY MATCHES "\\.a$")
  target_link_options(warpmate PRIVATE -static-libstdc++ -static-libgcc)
endif()

set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPMATE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(terminal/log.cpp PROPERTIES COMPILE_DEFINITIONS SPDLOG_FMT_EXTERNAL)
