motevp_layer(report SETUP *.cpp LINKS motevp::apps)

find_file(MOTEVP_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED DOC "Chart.js 3, for report.html")
motevp_data_files(report ${MOTEVP_CHART_JS} web/calibration.js web/chart_tools.js web/common.js web/network.js web/page.css
                  web/run.js web/sweep.js web/wake_up.js)
