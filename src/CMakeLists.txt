foreach(folder notation io pgn game select openings engine backend uci perft analysis report
    pipeline store jobs api cli)
  add_subdirectory(${folder})
endforeach()
