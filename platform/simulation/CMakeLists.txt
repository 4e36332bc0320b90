motevp_library(simulation
  SOURCES memory_budget.cpp network_results.cpp node_results.cpp sleep_watch.cpp
  SYSTEMC_SOURCES instruments.cpp network.cpp simulation.cpp
  LINKS motevp::base_station motevp::boards motevp::debug motevp::lifetime motevp::report motevp::trace)
