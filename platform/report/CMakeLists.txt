find_package(Boost 1.81 REQUIRED COMPONENTS json GLOBAL)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
motevp_library(report
  SOURCES bench_summary.cpp digest.cpp format.cpp html.cpp json.cpp markup.cpp output_file.cpp output_folder.cpp
          summary.cpp tree.cpp
  LINKS motevp::parts Boost::json OpenSSL::Crypto)

find_file(MOTEVP_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED DOC "Chart.js 3, for report.html")
motevp_data_files(report ${MOTEVP_CHART_JS} web/common.js web/page.css web/run.js web/sweep.js web/wake_up.js)
