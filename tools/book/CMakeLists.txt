warpmate_tool(book SOURCES main.cpp choose.cpp evals.cpp tree.cpp ../train/games.cpp
  USES warpmate_report)
