#pragma once

#include "hosts/hosts.hpp"
#include "jevcore/questions.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace jevcore::cli {

namespace exit_status {
inline constexpr int success = 0;
/// A claim is contradicted, an answer is not as expected, or nothing was found.
inline constexpr int negative = 1;
inline constexpr int failure = 2;
/// Any other verdict, an undecided answer, or synthetic answers that nobody asked for.
inline constexpr int inconclusive = 3;
}  // namespace exit_status

/// The flags of every command that judges.
struct RunFlags {
  bool json = false;
  bool dry_run = false;
  bool estimate = false;
  bool replay = false;
};

struct Serve {};

/// How to read a list file.
struct ListFlags {
  std::string format;
  std::optional<std::string> sheet;
  std::optional<std::size_t> header_row;
  std::vector<std::string> columns;
  std::optional<std::string> id;
};

struct Ask {
  /// The questions are in this file, or else they are `question` with its `options`.
  std::optional<std::string> questions;
  std::optional<std::string> question;
  std::vector<std::string> options;
  std::optional<double> threshold;
  std::optional<std::string> state;
  std::optional<std::string> items;
  ListFlags list;
  std::string encoding;
  std::optional<std::string> out;
  /// Each is ID=VALUE.
  std::vector<std::string> where;
  std::vector<std::string> expect;
  bool pack = false;
  std::size_t sample = 0;
  bool only_undecided = false;
  RunFlags output;
};

struct Evaluate {
  Ask ask;
  /// Each is ID=COLUMN.
  std::vector<std::string> labels;
  std::optional<double> max_error;
  std::optional<std::string> report;
};

struct Rank {
  std::string query;
  std::optional<std::string> candidates;
  ListFlags list;
  std::vector<std::string> paths;
  std::vector<std::string> exclude;
  std::string encoding;
  RankOptions options;
  RunFlags output;
};

struct Check {
  std::vector<std::string> claims;
  std::optional<std::string> claims_file;
  std::optional<std::string> document;
  std::optional<std::string> out;
  ListFlags list;
  std::vector<std::string> evidence;
  std::vector<std::string> exclude;
  std::string encoding;
  RunFlags output;
};

struct Doctor {
  bool probe = false;
};

struct PrintConfig {
  std::string host;
  std::optional<std::string> gate;
  /// Folders from which the tools may read.
  std::vector<std::string> roots;
  hosts::GateOptions options;
};

struct PrintSkill {};

struct Gate {
  std::string kind;
  std::string host;
  /// A gate must answer even when its own command line is wrong.
  bool is_misused = false;
  hosts::GateOptions options;
};

/// The command line was dealt with while it was read: help, the version or a usage error.
struct Finished {
  int status = exit_status::success;
};

struct Invocation {
  std::variant<Serve, Ask, Evaluate, Rank, Check, Doctor, PrintConfig, PrintSkill, Gate, Finished>
      command;
  std::optional<std::string> env_file;
};

Invocation read_command_line(std::vector<std::string> arguments);

}  // namespace jevcore::cli
