motevp_library(sweep
  SOURCES axis.cpp fingerprint.cpp slurm.cpp statistics.cpp sweep.cpp tables.cpp
  LINKS motevp::runner)
