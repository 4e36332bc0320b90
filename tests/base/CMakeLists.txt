motevp_test(base SOURCES bus_test.cpp meter_test.cpp sharing_test.cpp time_test.cpp weather_test.cpp)
