motevp_test(supply SOURCES battery_test.cpp discharge_test.cpp harvest_test.cpp lifetime_test.cpp
            real_parts_test.cpp restart_test.cpp rhythm_test.cpp supply_test.cpp
            LINKS motevp::simulation)
