#include "platform/boards/tables/time_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "models/kernel/nearest.h"
#include "platform/io/text_file.h"

namespace motevp {
namespace {

using Content = TitledTable::Content;
using Indices = std::vector<size_t>;

constexpr double kDay = 86400;

const Measure kTime{
    "time",
    Dimension::kTime,
    {"time", "timestamp", "datetime", "date", "dateutc", "elapsed", "uptime", "millis", "unixtime", "stamp",
     "lastchanged", "lastupdated", "createdat", "receivedat", "recordedat", "datum", "zeit", "uhrzeit"},
    {"t", "ts", "dt", "epoch", "unix", "duration"},
    {"step", "zone", "sunrise", "sunset", "response"},
    {}};
const Strings kOfTheWholeTest{"test", "total", "run", "elapsed", "cumulative"};
enum DatePart : size_t { kYear, kMonth, kDayOfMonth, kHour, kMinute, kSecond, kDayOfYear, kHourAndMinute, kPartCount };
const std::array<Strings, kPartCount> kParts{{{"year", "yr"},
                                              {"month", "mo"},
                                              {"day", "dy"},
                                              {"hour", "hr"},
                                              {"minute", "min"},
                                              {"second", "sec"},
                                              {"doy", "dayofyear", "jday", "julianday"},
                                              {"hhmm", "hourminute"}}};

std::optional<size_t> part_in(const Title& title) {
  const auto found = std::find_if(kParts.begin(), kParts.end(), [&](const Strings& names) { return title.is(names); });
  return found == kParts.end() ? std::nullopt : std::optional<size_t>(found - kParts.begin());
}

// The scenario may say which it is, as in "MST (hhmm)".
std::optional<size_t> part_in(const Column& column) {
  return part_in(Title(column.unit.empty() ? column.title : column.unit));
}

// Seconds or milliseconds since 1970, for the years 2001 to 2096.
std::string unix_unit_of(const std::string& cell) {
  const size_t digits = std::min(cell.find_first_not_of("0123456789"), cell.size());
  if (digits == 0 || cell[0] < '1' || cell[0] > '3') return {};
  return digits == 10 ? "s" : digits == 13 ? "ms" : "";
}

// Of several, the only one that `suits`; otherwise all.
Indices narrowed(const Indices& all, const std::function<bool(size_t)>& suits) {
  Indices some;
  std::copy_if(all.begin(), all.end(), std::back_inserter(some), suits);
  return some.size() == 1 ? some : all;
}

class TimeSearch {
 public:
  TimeSearch(const TitledTable& table, ColumnFinder& finder) : table_(table), finder_(finder) {}

  std::vector<Column> take(TimeColumn::Use use) {
    if (finder_.is_named(kTime.key)) return finder_.take_all(kTime.key, {});
    const Indices stamps = plainest(holding(Content::kDateAndClock)), dates = plainest(holding(Content::kDate));
    Indices clocks = plainest(holding(Content::kClock));
    const Indices counts = plainest(finder_.free_columns([this](size_t index) { return is_count(index); }));
    if (use == TimeColumn::Use::kStopwatch) {
      if (counts.size() == 1 && !title(counts[0]).unit_of(Dimension::kTime).empty()) return one_of(counts);
      // A multimeter logs the time of day and then the time that has passed.
      if (!table_.has_header() && clocks.size() > 1) return one_of({clocks.back()});
    }
    if (!stamps.empty()) return one_of(stamps);
    if (dates.size() == 1 && clocks.size() == 1) return finder_.take_all(kTime.key, {dates[0], clocks[0]});
    const Indices parts = finder_.free_columns([this](size_t index) { return part_in(title(index)).has_value(); });
    const auto has_part = [&](size_t part) {
      return std::any_of(parts.begin(), parts.end(), [&](size_t index) { return part_in(title(index)) == part; });
    };
    if (((has_part(kMonth) && has_part(kDayOfMonth)) || (has_part(kDayOfYear) && parts.size() > 1 && dates.empty())) &&
        clocks.empty())
      return finder_.take_all(kTime.key, parts);
    clocks.insert(clocks.end(), dates.begin(), dates.end());
    if (!clocks.empty()) return one_of(clocks);
    if (!counts.empty()) return one_of(counts);
    // A time that cannot be read must not pass for no time.
    return one_of(finder_.free_columns([this](size_t index) {
      return table_.content(index) == Content::kText && title(index).has(kTime.names) &&
             !title(index).has(kTime.others);
    }));
  }

 private:
  const Title& title(size_t index) const { return finder_.titles()[index]; }

  Indices holding(Content content) const {
    return finder_.free_columns(
        [&](size_t index) { return table_.content(index) == content && !title(index).has(kTime.others); });
  }

  bool is_count(size_t index) const {
    const Title& each = title(index);
    if (table_.content(index) != Content::kNumber || each.has(kTime.others)) return false;
    const std::string unit = each.unit_of(Dimension::kTime);
    const std::string& sample = table_.sample(index);
    return each.has(kTime.names) || (!unit.empty() && each.is({unit})) || read_compact_time(sample).has_value() ||
           (each.is(kTime.symbols) && !(unit.empty() && unix_unit_of(sample).empty()));
  }

  Indices plainest(const Indices& all) const {
    return narrowed(narrowed(all, [this](size_t index) { return title(index).has(kOfTheWholeTest); }),
                    [this](size_t index) { return title(index).is(kTime.names); });
  }

  std::vector<Column> one_of(const Indices& candidates) {
    const std::optional<Column> column = finder_.take(kTime.key, candidates);
    return column ? std::vector{*column} : std::vector<Column>{};
  }

  const TitledTable& table_;
  ColumnFinder& finder_;
};

}  // namespace

std::optional<TimeColumn> TimeColumn::find(const TitledTable& table, ColumnFinder& finder, Use use) {
  std::vector<Column> columns = TimeSearch(table, finder).take(use);
  if (columns.empty()) return std::nullopt;
  return TimeColumn(std::move(columns), table, use);
}

TimeColumn::TimeColumn(std::vector<Column> columns, const TitledTable& table, Use use)
    : columns_(std::move(columns)), use_(use), file_(table.header_place().file) {
  for (const Column& column : columns_) {
    const Strings& units = table.titles()[column.index].units;
    written_form_ += lower_case(!column.unit.empty() || units.empty() ? column.unit : units.back()) + ' ';
  }
  if (std::all_of(columns_.begin(), columns_.end(), [](const Column& each) { return part_in(each); }) &&
      columns_.size() > 1) {
    form_ = Form::kParts;
    for (const Column& column : columns_) parts_.push_back(part_in(column).value_or(kYear));
  } else if (columns_.size() == 1 && table.content(columns_[0].index) == Content::kNumber) {
    choose_unit_of_count(table);
  }
}

void TimeColumn::choose_unit_of_count(const TitledTable& table) {
  Column& column = columns_[0];
  const std::string& sample = table.sample(column.index);
  if (column.unit.empty() && read_compact_time(sample)) {
    form_ = Form::kCompact;
    return;
  }
  form_ = Form::kCount;
  if (column.unit.empty()) column.unit = table.titles()[column.index].unit_of(Dimension::kTime);
  if (column.unit.empty()) column.unit = unix_unit_of(sample);
  count_.emplace(column, kTime);
}

std::optional<LogTime> TimeColumn::time_in_parts(const TitledTable& table) const {
  std::array<double, kPartCount> parts{2001, 1, 1, 0, 0, 0, 1, 0};
  for (size_t index = 0; index < columns_.size(); ++index) {
    const std::optional<TableReader::Number> number = table.number(columns_[index].index);
    if (!number) return std::nullopt;
    parts.at(parts_[index]) = number->value;
  }
  const auto has = [this](size_t part) { return std::count(parts_.begin(), parts_.end(), part) != 0; };
  const double hours = parts[kHour] + std::floor(parts[kHourAndMinute] / 100);
  double clock = hours * 3600 + (parts[kMinute] + std::fmod(parts[kHourAndMinute], 100)) * 60 + parts[kSecond];
  if (!has(kMonth)) clock += (parts[has(kDayOfYear) ? kDayOfYear : kDayOfMonth] - 1) * kDay;
  if (!has(kMonth) && !has(kYear)) return LogTime{{}, clock, 3};
  return LogTime{fmt::format("{:.0f}-{:.0f}-{:.0f}", parts[kYear], parts[kMonth], has(kMonth) ? parts[kDayOfMonth] : 1),
                 clock, 3};
}

// With no date before it, "7:30" may be minutes and seconds.
double TimeColumn::clock_seconds(const LogTime& time, const TitledTable& table) {
  if (time.fields != 2 || dated_ || written_form_.find("h:m") != std::string::npos) return time.seconds;
  if (written_form_.find("m:s") != std::string::npos) return time.seconds / 60;
  if (use_ == Use::kStopwatch || time.seconds > kDay || std::fmod(time.seconds, 60) != 0) {
    throw InputError(
        table.place(),
        fmt::format("{} could be hours and minutes, or minutes and seconds; write `{}` or `(mm:ss)`",
                    in_quotes(table.cell(columns_[0].index)), columns_line(kTime.key, columns_[0].title + " (h:mm)")));
  }
  note_ = " (taken as h:mm)";
  return time.seconds;
}

std::optional<LogTime> TimeColumn::time_in(const TitledTable& table) {
  if (form_ == Form::kParts) return time_in_parts(table);
  if (count_) {
    const std::optional<double> seconds = count_->read(table);
    return seconds ? std::optional(LogTime{{}, *seconds}) : std::nullopt;
  }
  std::string text;
  for (const Column& column : columns_) {
    if (!means_missing(table.cell(column.index))) text += (text.empty() ? "" : " ") + table.cell(column.index);
  }
  if (means_missing(table.cell(columns_.back().index))) return std::nullopt;
  if (std::optional<LogTime> time = form_ == Form::kCompact ? read_compact_time(text) : read_log_time(text))
    return time;
  throw InputError(table.place(), fmt::format("{} is not a time in a known form; write it as 2024-03-31 14:30:00, or "
                                              "leave the times out with `columns: {{time: none}}`",
                                              in_quotes(text)));
}

bool TimeColumn::take(const TitledTable& table) {
  const std::optional<LogTime> time = time_in(table);
  if (!time) return false;
  // A row with no date is of the same day as the one before.
  size_t date = stamps_.empty() ? 0 : stamps_.back().date;
  if (!time->date.empty()) {
    date = dates_.add(time->date, table.place().line);
    dated_ = true;
  }
  stamps_.push_back({date, clock_seconds(*time, table)});
  return true;
}

double TimeColumn::seconds_of(const Stamp& stamp) {
  if (!dated_) {
    const double before = std::exchange(last_clock_, stamp.seconds);
    if (!count_ && before <= kDay && before - stamp.seconds >= kDay / 2) midnights_ += kDay;
    return midnights_ + stamp.seconds;
  }
  if (stamp.date >= days_.size()) {
    const std::string line = columns_.size() == 1 ? columns_line(kTime.key, columns_[0].title + " (DD/MM/YYYY)")
                                                  : fmt::format(R"x(columns: {{time: ["{} (DD/MM/YYYY)", "{}"]}})x",
                                                                columns_[0].title, columns_[1].title);
    LogDates::Days days = dates_.days(written_form_, file_, "write `" + line + "` or `(MM/DD/YYYY)`");
    if (days.typical_year) note_ = " (a typical year, whose years are ignored)";
    days_ = std::move(days.since_first);
  }
  return days_[stamp.date] * kDay + stamp.seconds;
}

std::vector<double> TimeColumn::seconds() {
  std::vector<double> all;
  all.reserve(stamps_.size());
  last_clock_ = midnights_ = 0;
  days_.clear();
  for (const Stamp& stamp : stamps_) all.push_back(seconds_of(stamp));
  return all;
}

std::optional<double> TimeColumn::follow(const TitledTable& table) {
  if (!take(table)) return std::nullopt;
  stamps_.erase(stamps_.begin(), stamps_.end() - 1);
  return seconds_of(stamps_.back());
}

std::string TimeColumn::describe() const {
  if (count_) return count_->describe();
  std::string text = "time from ";
  for (const Column& column : columns_) {
    text += &column == columns_.data() ? "" : " + ";
    text += column.title.empty() ? fmt::format("column {}", column.index + 1) : in_quotes(column.title);
  }
  return text + note_;
}

}  // namespace motevp
