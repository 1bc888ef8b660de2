warpmate_test(api SOURCES api_test.cpp USES warpmate_api)
