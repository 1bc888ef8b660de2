find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME scripts COMMAND Python3::Interpreter -m pytest -q -rs ${CMAKE_CURRENT_SOURCE_DIR})
