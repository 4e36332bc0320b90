#include <fmt/core.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "platform/calibrate/calibration.h"
#include "platform/cli/run_options.h"
#include "platform/io/json.h"
#include "platform/io/output_file.h"
#include "platform/io/output_folder.h"
#include "platform/io/text_file.h"
#include "platform/report/html.h"

namespace motevp {
namespace {

// As a scenario writes them, with or without the key before.
ColumnNames read_capture_columns(const Arguments& arguments) {
  ColumnNames names;
  if (!arguments.has("columns")) return names;
  const Place place = arguments.place("columns");
  const Yaml written = parse_yaml_value(replaced(arguments.text("columns"), "columns:", ""), place);
  if (written.kind != Yaml::Kind::kMap)
    throw InputError(place, R"-(write them as in '{time: "T (s)", current: "I (mA)"}')-");
  for (const Yaml& column : written.children) {
    if (column.key != "time" && column.key != "current")
      throw InputError(place, fmt::format("unknown column {}; write time or current", in_quotes(column.key)));
    ColumnName& name = names[column.key] = {{}, place};
    for (const Yaml& item : column.children) name.titles.push_back(item.text);  // a date and a time of day
    if (name.titles.empty()) name.titles.push_back(column.text);
    if (name.titles.size() > 1 && column.key != "time") throw InputError(place, "name one column for the current");
    for (std::string& title : name.titles) simplify(title);
  }
  return names;
}

calibrate::Request read_calibration_request(const Arguments& arguments) {
  calibrate::Request request{arguments.operands[0],  read_settings(arguments),
                             arguments.operands[1],  read_capture_columns(arguments),
                             arguments.text("node"), {},
                             read_jobs(arguments)};
  for (const std::string& list : arguments.all("fit")) {
    std::vector<std::string> names;
    boost::split(names, list, boost::is_any_of(","));
    for (const std::string& name : names) request.figures.emplace_back(trimmed(name));
  }
  return request;
}

int run_calibration(const Arguments& arguments) {
  const calibrate::Request request = read_calibration_request(arguments);
  const std::filesystem::path out = arguments.text("out");
  if (!out.empty()) prepare_output_folder(out);
  const auto [results, chart] = calibrate::calibrate(request);
  const std::string text = calibrate::as_text(results);
  fmt::print("{}", arguments.has("json") ? to_json(results) : text);
  const Results* refusal = results.find("refused");
  if (!out.empty()) {
    OutputFolder folder(out);
    write_whole(out / "calibration.json", to_json(results));
    write_whole(out / "report.html", calibration_page(results, chart, text));
    refusal != nullptr ? folder.withdraw("figures.yaml") : write_whole(out / "figures.yaml", results.text("overrides"));
  }
  if (refusal == nullptr) return kExitDone;
  throw InputError({request.capture.string()},
                   fmt::format("this is not a capture of the node {} as the scenario describes it: {}",
                               in_quotes(results.text("node")), refusal->text()));
}

}  // namespace

Command calibrate_command() {
  return {"calibrate",
          "SCENARIO CAPTURE",
          2,
          2,
          "Set a bench's capture of the current beside the simulation, and fit figures to it",
          {{"node", "NAME", "The node that was captured, if there are several"},
           {"fit", "FIGURE,...", "Fit only these, in place of every current and delay that the capture can determine",
            true},
           {"columns", "MAP", "The capture's columns, such as '{time: \"T (s)\", current: \"I (mA)\"}'"},
           set_option(),
           {"json", "", "Print the results as JSON"},
           {"out", "DIR", "Write report.html, calibration.json and figures.yaml here"},
           jobs_option()},
          run_calibration};
}

}  // namespace motevp
