if(TARGET warpmate_gpu_on_model)
  warpmate_test(machine_code SOURCES machine_code_test.cpp
    USES warpmate_gpu_on_model warpmate_perft nlohmann_json::nlohmann_json)
else()
  add_test(NAME machine_code COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED machine code: no nvcc")
  set_tests_properties(machine_code PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)
endif()
