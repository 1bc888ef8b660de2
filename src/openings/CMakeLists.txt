warpmate_library(openings
  SOURCES names.cpp polyglot.cpp tree.cpp
  USES warpmate_game)

set(openings_file ${PROJECT_SOURCE_DIR}/data/openings.tsv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${openings_file})
file(READ ${openings_file} openings)
configure_file(built_in_names.hpp.in built_in_names.hpp @ONLY)
target_include_directories(warpmate_openings SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
