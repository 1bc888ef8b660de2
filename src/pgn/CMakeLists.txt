warpmate_library(pgn
  SOURCES boundary.cpp diagnostics.cpp foreign.cpp game.cpp lexer.cpp parser.cpp
    plain_game.cpp plain_words.cpp splitter.cpp symbols.cpp text.cpp writer.cpp
  USES warpmate_io)
