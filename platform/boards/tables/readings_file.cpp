#include "platform/boards/tables/readings_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/kernel/node.h"
#include "platform/boards/tables/readings_layout.h"
#include "platform/boards/tables/source_rows.h"
#include "platform/config/field.h"
#include "platform/config/quantity.h"
#include "platform/io/format.h"
#include "platform/io/text_file.h"

namespace motevp {
namespace {

constexpr size_t kMostRows = 5'000'000;
constexpr size_t kMostMotes = 1000;
constexpr double kLongestFile = 200 * 365.25 * 86400;
constexpr double kMarksAGap = -500;  // stations write -999 or -9999, which is below this even as degF

struct Tally {
  size_t count = 0;
  int first_line = 0;

  void add(const TitledTable& table) {
    if (count++ == 0) first_line = table.place().line;
  }
  const char* plural() const { return count == 1 ? "" : "s"; }
};

// Whether values that have no unit are plainly not in the usual one.
bool is_implausible(Dimension dimension, double least, double most, bool is_weather) {
  if (dimension == Dimension::kTemperature) return is_weather ? (least + most) / 2 > 50 : least > 150;
  if (dimension == Dimension::kHumidity) return most > 0 && most <= 1;
  if (dimension == Dimension::kIrradiance) return most > 2000 || (most > 0 && most < 15);
  return dimension == Dimension::kVoltage && least > 100;
}

class ReadingsLoader {
 public:
  explicit ReadingsLoader(const ReadingsSource& source)
      : source_(source), place_{source.file.string()}, layout_(source), table_(layout_.table) {}

  ReadingsFile load() {
    while (table_.next()) {
      if (is_wanted()) take_row();
    }
    check_motes();
    check_values();
    if (layout_.time) put_in_order(layout_.time->seconds());
    rows_read_ = file_.rows.size();
    if (layout_.time && is_a_source()) mend_source();
    fill_gaps();
    file_.understood = describe();
    file_.gaps = describe_gaps();
    if (!source_.alone.empty()) file_.taken_alone = layout_.series.front().reader.measure->key;
    file_.unread = layout_.unread;
    return std::move(file_);
  }

 private:
  using Series = ReadingsLayout::Series;

  bool is_wanted() {
    if (!layout_.mote) return true;
    std::string id = table_.cell(layout_.mote->index);
    if (means_missing(id)) {
      skipped_.add(table_);
      return false;
    }
    const bool is_whole = id[0] != '0' && id.find_first_not_of("0123456789") == std::string::npos;
    if (!is_whole && text_after_number(id) == "")
      id = fmt::format("{}", table_.number(layout_.mote->index).value_or(TableReader::Number{}).value);
    if (motes_.size() < kMostMotes && std::find(motes_.begin(), motes_.end(), id) == motes_.end()) motes_.push_back(id);
    return source_.mote ? id == *source_.mote : motes_.size() == 1;
  }

  void take_row() {
    const std::string label = layout_.long_form ? layout_.long_form->label_in(table_) : "";
    const auto is_here = [&](const Series& each) { return !layout_.long_form || each.reader.column.title == label; };
    const auto first = std::find_if(layout_.series.begin(), layout_.series.end(), is_here);
    if (first == layout_.series.end()) return;
    if (layout_.time && !layout_.time->take(table_)) return skipped_.add(table_);
    if (file_.rows.size() == kMostRows)
      throw InputError(table_.place(), fmt::format("the table has more than {} readings; split it", kMostRows));

    // With no times, the rows of a long form belong together until a quantity comes again.
    const bool joins =
        layout_.long_form && !layout_.time && !file_.rows.empty() && std::isnan(file_.rows.back().*first->member);
    if (!joins) {
      file_.rows.push_back({NAN, NAN, NAN, NAN, NAN, NAN});
      origins_.push_back({table_.place().line, first == layout_.series.begin()});
    }
    for (Series& series : layout_.series) {
      if (is_here(series)) file_.rows.back().*series.member = value_of(series.reader);
    }
  }

  double value_of(ColumnReader& reader) {
    const auto& form = layout_.long_form;
    if (!source_.other.empty()) {
      const std::optional<TableReader::Number> number = table_.number(form ? form->value.index : reader.column.index);
      if (number && std::isfinite(number->value)) return number->value;
      missing_.add(table_);
      return NAN;
    }
    const std::optional<double> value =
        form ? reader.read(table_, form->value.index, form->unit_in(table_)) : reader.read(table_);
    const bool is_all_nines = reader.measure->dimension == Dimension::kIrradiance && !reader.sums_over_its_row() &&
                              (value == 9999.0 || value == 99999.0);
    if (value && std::isfinite(*value) && *value > kMarksAGap && !is_all_nines) return *value;
    missing_.add(table_);
    return NAN;
  }

  void check_motes() {
    constexpr size_t kMostListed = 8;
    std::sort(motes_.begin(), motes_.end(), [](const std::string& a, const std::string& b) {
      return std::pair(a.size(), a) < std::pair(b.size(), b);
    });
    const auto listing = [this] {
      return motes_.size() > kMostListed
                 ? fmt::format("{} motes, from {} to {}", motes_.size(), motes_.front(), motes_.back())
                 : fmt::format("mote{} {}", motes_.size() == 1 ? "" : "s", fmt::join(motes_, ", "));
    };
    if (!source_.mote && layout_.mote && motes_.size() > 1) {
      throw InputError(place_,
                       fmt::format("the file has rows of {}; choose one, as in `mote: {}` beside `readings`, or "
                                   "write `columns: {{mote: none}}` if {} is something else",
                                   listing(), motes_.front(), in_quotes(layout_.mote->title)));
    }
    if (source_.mote && !motes_.empty() && file_.rows.empty())
      throw InputError(place_, fmt::format("no row is of mote {}; the file has {}", *source_.mote, listing()));
  }

  // A column with no values is as good as absent.
  void check_values() {
    std::vector<Series> kept;
    for (const Series& series : layout_.series) {
      double least = HUGE_VAL;
      double most = -HUGE_VAL;
      for (const Reading& row : file_.rows) {
        least = std::fmin(least, row.*series.member);
        most = std::fmax(most, row.*series.member);
      }
      const ColumnReader& reader = series.reader;
      if (least > most) {
        layout_.absent.push_back(reader.measure->key);
        continue;
      }
      if (reader.assumed_its_unit() && is_implausible(reader.measure->dimension, least, most, !source_.alone.empty())) {
        reader.ask_for_unit(table_.header_place(),
                            fmt::format("{} runs from {:g} to {:g}, which is hardly in {}",
                                        in_quotes(reader.column.title), least, most, reader.measure->usual_unit));
      }
      kept.push_back(series);
    }
    if (kept.empty()) throw InputError(place_, "every reading in the table is missing");
    layout_.series = std::move(kept);
  }

  // Dates say where a row belongs. A count or a clock that goes back has been reset, and says nothing.
  void check_order(const std::vector<double>& seconds) const {
    constexpr double kUnixTime = 1e9;
    if (layout_.long_form || (layout_.time && layout_.time->is_dated()) || seconds[0] >= kUnixTime ||
        std::is_sorted(seconds.rbegin(), seconds.rend())) {
      return;
    }
    const auto back = std::is_sorted_until(seconds.begin(), seconds.end());
    if (back == seconds.end()) return;
    throw InputError({place_.file, origins_[back - seconds.begin()].line},
                     "this row is earlier than the one before it; keep one log, or take the rows one by one with "
                     "`columns: {time: none}`");
  }

  void put_in_order(const std::vector<double>& seconds) {
    check_order(seconds);
    std::vector<size_t> order(seconds.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return seconds[a] < seconds[b]; });
    const double start = seconds[order.front()];
    if (!(seconds[order.back()] - start < kLongestFile))
      throw InputError({place_.file, origins_[order.back()].line},
                       "this row is centuries after the first; check its time");

    std::vector<Reading> rows;
    std::vector<Nanos> paces;  // the times of the first series
    for (const size_t index : order) {
      rows.push_back(file_.rows[index]);
      file_.times.push_back(from_seconds(std::round((seconds[index] - start) * 1e6) / 1e6));
      if (origins_[index].sets_the_pace) paces.push_back(file_.times.back());
    }
    file_.rows = std::move(rows);
    const size_t stamped = paces.size();
    paces.erase(std::unique(paces.begin(), paces.end()), paces.end());
    if (3 * paces.size() < 2 * stamped) {
      throw InputError(place_, fmt::format("{} rows have only {} different times; if they are of several sensors, name "
                                           "the column that says which with `columns: {{mote: \"TITLE\"}}`, or else "
                                           "take them one by one with `columns: {{time: none}}`",
                                           stamped, paces.size()));
    }
    // The last row lasts as long as a row usually does.
    std::vector<Nanos> steps;
    for (size_t at = 1; at < paces.size(); ++at) steps.push_back(paces[at] - paces[at - 1]);
    std::sort(steps.begin(), steps.end());
    if (!steps.empty()) note_longest_gap(steps[(steps.size() - 1) / 2], order);
    file_.length =
        file_.times.back() + (steps.empty() ? std::max(file_.times.back(), 1_s) : steps[(steps.size() - 1) / 2]);
  }

  // One value would stand for days and nights. A log of changes alone has such gaps, and is in the long form.
  void note_longest_gap(Nanos usual_step, const std::vector<size_t>& order) {
    constexpr Nanos kManySteps = 20;
    constexpr Nanos kYear = 8784_h;
    Nanos longest = std::max(kManySteps * usual_step, 6_h);
    for (size_t at = 1; at < file_.times.size() && !layout_.long_form; ++at) {
      if (file_.times[at] - file_.times[at - 1] <= longest) continue;
      longest = file_.times[at] - file_.times[at - 1];
      if (longest > kYear && longest > file_.times.back() - longest) {
        throw InputError(
            {place_.file, origins_[order[at == 1 ? 0 : at]].line},
            fmt::format("there are {} between this row and its neighbour in time, more than the rest of the file "
                        "covers; if a clock was not set, remove those rows",
                        format_seconds(to_seconds(longest))));
      }
      long_gap_ = fmt::format("no row for the {} before line {}, through which the last one holds",
                              format_seconds(to_seconds(longest)), origins_[order[at]].line);
    }
  }

  bool is_a_source() const {
    return !source_.alone.empty() && layout_.series.front().reader.measure->dimension != Dimension::kTemperature;
  }

  void mend_source() {
    if (layout_.series.front().reader.sums_over_its_row()) is_running_total_ = turn_sums_to_rates(file_);
    if (layout_.long_form) return;
    if (std::string dark = darken_gaps(file_); !dark.empty()) long_gap_ = std::move(dark);
  }

  // A missing value repeats the one before it; those at the top take the first that there is.
  void fill_gaps() {
    for (const Series& series : layout_.series) {
      const auto member = series.member;
      double last = *std::find_if(file_.rows.begin(), file_.rows.end(), [&](const Reading& row) {
        return !std::isnan(row.*member);
      }).*member;
      for (Reading& row : file_.rows) last = row.*member = std::isnan(row.*member) ? last : row.*member;
    }
  }

  std::string describe() const {
    Strings columns;
    for (const Series& series : layout_.series) columns.push_back(series.reader.describe());
    if (is_running_total_) columns.back() += " (a running total)";
    if (layout_.time) columns.push_back(layout_.time->describe());
    std::string text = fmt::format("{}; {} row{}", fmt::join(columns, ", "), rows_read_, rows_read_ == 1 ? "" : "s");
    if (source_.mote) text += " of mote " + *source_.mote;
    text += layout_.time ? ", which repeat every " + format_seconds(to_seconds(file_.length))
                         : ", one for each measurement";
    if (!layout_.absent.empty())
      text += fmt::format("; {} from the built-in daily cycle", fmt::join(layout_.absent, ", "));
    return text;
  }

  std::string describe_gaps() const {
    Strings parts;
    if (missing_.count > 0) {
      parts.push_back(fmt::format("{} missing cell{} (first on line {}) filled from the row before", missing_.count,
                                  missing_.plural(), missing_.first_line));
    }
    if (skipped_.count > 0) {
      parts.push_back(fmt::format("{} row{} with no time or no mote skipped (first on line {})", skipped_.count,
                                  skipped_.plural(), skipped_.first_line));
    }
    if (!long_gap_.empty()) parts.push_back(long_gap_);
    return fmt::format("{}", fmt::join(parts, "; "));
  }

  struct Origin {
    int line;
    bool sets_the_pace;
  };

  const ReadingsSource& source_;
  Place place_;
  ReadingsLayout layout_;
  TitledTable& table_;
  ReadingsFile file_;
  std::vector<Origin> origins_;  // of each row, as read
  Strings motes_;
  Tally missing_;
  Tally skipped_;
  std::string long_gap_;
  size_t rows_read_ = 0;
  bool is_running_total_ = false;
};

// A file is kept only while a device has it.
std::shared_ptr<const ReadingsFile> shared_copy(const ReadingsSource& source) {
  struct Loaded {
    ReadingsSource source;
    std::filesystem::file_time_type written;
    std::weak_ptr<const ReadingsFile> file;
  };
  static std::vector<Loaded> loaded;
  loaded.erase(std::remove_if(loaded.begin(), loaded.end(), [](const Loaded& each) { return each.file.expired(); }),
               loaded.end());
  std::error_code ignored;  // loading reports it
  const auto written = last_write_time(source.file, ignored);
  for (const auto& [other, other_written, file] : loaded) {
    if (other_written == written && other.asks_the_same_as(source)) return file.lock();
  }
  auto file = std::make_shared<const ReadingsFile>(load_readings(source));
  loaded.push_back({source, written, file});
  return file;
}

}  // namespace

bool ReadingsSource::asks_the_same_as(const ReadingsSource& source) const {
  const auto same_name = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.titles == b.second.titles;
  };
  std::error_code ignored;
  return equivalent(file, source.file, ignored) && mote == source.mote && sensed == source.sensed &&
         other == source.other && alone == source.alone &&
         std::equal(columns.begin(), columns.end(), source.columns.begin(), source.columns.end(), same_name);
}

std::optional<std::string> mote_of(const Field& mote) {
  if (!mote) return std::nullopt;
  const std::optional<uint64_t> number = try_integer(mote.text());
  return number ? std::to_string(*number) : mote.text();
}

ReadingsFile load_readings(const ReadingsSource& source) { return ReadingsLoader(source).load(); }

Readings ReadingsSource::open(Node& node) const {
  if (file.empty()) return {};
  const std::shared_ptr<const ReadingsFile> loaded = shared_copy(*this);
  const std::string name = file.filename().string();
  if (!loaded->gaps.empty()) node.warn("missing-readings", name, name + ": " + loaded->gaps);
  if (!loaded->unread.empty()) node.warn("unread-columns", name, name + ": " + loaded->unread);
  node.reporting.connect(
      [key = device, text = name + ": " + loaded->understood](Results& results) { results["tables"][key].set(text); });
  return {node, loaded};
}

}  // namespace motevp
