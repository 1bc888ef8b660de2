# warpmate_library(<folder> SOURCES <file>... [USES <target>...]) makes warpmate_<folder>.
function(warpmate_library folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(warpmate_${folder} STATIC ${ARG_SOURCES})
  target_link_libraries(warpmate_${folder} PUBLIC warpmate_core ${ARG_USES})
endfunction()

foreach(folder notation io pgn game engine backend uci perft analysis report pipeline
    store jobs cli)
  add_subdirectory(${folder})
endforeach()
