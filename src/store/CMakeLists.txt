find_package(nlohmann_json REQUIRED)

warpmate_library(store SOURCES checkpoint.cpp part.cpp USES warpmate_pipeline)
target_link_libraries(warpmate_store PRIVATE nlohmann_json::nlohmann_json)
