foreach(folder notation io pgn game engine backend uci perft analysis report pipeline
    store jobs api cli)
  add_subdirectory(${folder})
endforeach()
