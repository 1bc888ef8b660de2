warpmate_library(notation SOURCES epd.cpp fen_reader.cpp fen_writer.cpp san_reader.cpp san_writer.cpp uci.cpp)
