// The time of a table's rows, from a stamp, a date and a clock, separate numbers for the year and so on, or a count.
#pragma once

#include "platform/boards/tables/columns.h"
#include "platform/io/log_time.h"

namespace motevp {

// Throws InputError.
class TimeColumn {
 public:
  // What a table's time is for, which decides between a calendar and a stopwatch if it has both.
  enum class Use { kCalendar, kStopwatch };

  // Nothing if the table has no times.
  static std::optional<TimeColumn> find(const TitledTable& table, ColumnFinder& finder, Use use);

  bool take(const TitledTable& table);  // the row's time; false if it has none

  // Of the rows taken. A date counts from the first row's midnight, and a clock with no date wraps at 24 h.
  std::vector<double> seconds();
  // In place of those two, for a table too long to keep: the row's time, by the dates so far.
  std::optional<double> follow(const TitledTable& table);
  bool is_dated() const { return dated_; }
  std::string describe() const;

 private:
  enum class Form { kText, kParts, kCompact, kCount };
  struct Stamp {
    size_t date;
    double seconds;
  };

  TimeColumn(std::vector<Column> columns, const TitledTable& table, Use use);
  void choose_unit_of_count(const TitledTable& table);
  std::optional<LogTime> time_in(const TitledTable& table);
  std::optional<LogTime> time_in_parts(const TitledTable& table) const;
  double clock_seconds(const LogTime& time, const TitledTable& table);
  double seconds_of(const Stamp& stamp);  // each in its turn

  std::vector<Column> columns_;
  std::vector<size_t> parts_;  // of a date, that they hold
  Use use_;
  std::string file_;
  std::string written_form_;  // from the scenario or the titles, such as "MM/DD/YYYY"
  Form form_ = Form::kText;
  std::optional<ColumnReader> count_;
  LogDates dates_;
  std::vector<Stamp> stamps_;
  bool dated_ = false;
  std::vector<int> days_;  // since the first, for each of the dates
  double last_clock_ = 0;
  double midnights_ = 0;  // that a clock with no date has passed, in seconds
  std::string note_;      // on what was assumed
};

}  // namespace motevp
