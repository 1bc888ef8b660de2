warpmate_library(notation SOURCES descriptive_board.cpp descriptive_reader.cpp descriptive_words.cpp
  epd.cpp explain.cpp fen_reader.cpp fen_writer.cpp san_reader.cpp san_writer.cpp uci.cpp)
