#include "cli/judgment_options.hpp"

#include "base/text.hpp"

#include <CLI/App.hpp>

namespace jevcore::cli {
namespace {

template <class Value>
CLI::Option* add_value(CLI::App& app, const char* name, Value& value, const char* type,
                       const char* meaning) {
  // A repeatable option takes one value each time, so that it cannot swallow a PATH.
  return app.add_option(name, value, meaning)->type_name(type)->allow_extra_args(false);
}

std::string must_be_fraction(const std::string& text) {
  const double number = parse_decimal(text).value_or(-1);
  return number >= 0 && number <= 1 ? "" : "must be a number from 0 to 1";
}

std::string must_be_positive(const std::string& text) {
  return parse_whole_number(text).value_or(0) > 0 ? "" : "must be a whole number, 1 or more";
}

void add_table_flags(CLI::App& app, ListFlags& list, CLI::Option* file) {
  add_value(app, "--sheet", list.sheet, "NAME", "Of a workbook that has several")->needs(file);
  add_value(app, "--header-row", list.header_row, "N", "The line that holds a table's header")
      ->check(must_be_positive)
      ->needs(file);
  add_value(app, "--columns", list.columns, "A,B", "Send only these columns or fields")
      ->needs(file);
}

void add_run_flags(CLI::App& app, RunFlags& flags, std::string& encoding) {
  add_value(app, "--encoding", encoding, "NAME",
            "Of files to judge that lack a BOM: gbk, cp1252, utf-16le...");
  app.add_flag("--json", flags.json, "Print the result as JSON");
  app.add_flag("--dry-run", flags.dry_run, "Print each request body, and send nothing");
  app.add_flag("--estimate", flags.estimate, "Print the requests, cost and time; send nothing")
      ->excludes("--dry-run");
  app.add_flag("--replay", flags.replay, "Answer from JEV_STORE alone, with no key or socket");
}

void add_list_flags(CLI::App& app, ListFlags& list, CLI::Option* file) {
  add_value(app, "--format", list.format, "", "Of the list, where its file's name does not say")
      ->check(CLI::IsMember({"csv", "tsv", "json", "jsonl", "lines"}))
      ->needs(file);
  add_table_flags(app, list, file);
  add_value(app, "--id", list.id, "COLUMN", "Name each row in the results by this column")
      ->needs(file);
}

/// Gives the option that names the list.
CLI::Option* add_questions_and_items(CLI::App& app, Ask& ask) {
  auto* file =
      add_value(app, "--questions", ask.questions, "FILE", "A JSON object of id to question");
  auto* question = add_value(app, "--question", ask.question, "TEXT",
                             "One yes/no question, whose id is `answer`")
                       ->excludes(file);
  add_value(app, "--option", ask.options, "LABEL", "Makes that question a choice; give two or more")
      ->needs(question);
  add_value(app, "--threshold", ask.threshold, "P",
            "That question is decided only from this probability up")
      ->check(must_be_fraction)
      ->needs(question);
  auto* items = add_value(app, "--items", ask.items, "FILE",
                          "A list to judge one by one: CSV, TSV, XLSX, JSON, JSON Lines or lines");
  add_list_flags(app, ask.list, items);
  app.add_flag("--pack", ask.pack, "Hundreds of rows a request; checks itself on 50")->needs(items);
  add_value(app, "--sample", ask.sample, "N", "Only N random rows, the same each time")
      ->check(must_be_positive)
      ->needs(items);
  return items;
}

}  // namespace

void add_ask_options(CLI::App& app, Ask& ask) {
  auto* items = add_questions_and_items(app, ask);
  add_value(app, "--state", ask.state, "FILE", "One thing to judge: JSON or text")->excludes(items);
  add_value(app, "--out", ask.out, "FILE",
            "Write the answers to a .csv, .tsv, .xlsx or .jsonl file")
      ->needs(items);
  add_value(app, "--where", ask.where, "ID=VALUE",
            "Print only rows so decided, or undecided, and errors")
      ->needs(items);
  add_value(app, "--expect", ask.expect, "ID=VALUE", "Exit 0 only if every answer is so decided");
  app.add_flag("--only-undecided", ask.only_undecided,
               "Of a sheet that this wrote: keep the decided rows, and ask about the rest")
      ->needs("--out", "--columns")
      ->excludes("--expect", "--sample");
  add_run_flags(app, ask.output, ask.encoding);
}

void add_evaluate_options(CLI::App& app, Evaluate& evaluate) {
  add_questions_and_items(app, evaluate.ask)->required();
  add_value(app, "--label", evaluate.labels, "ID=COLUMN",
            "The column with a question's right answers; it is never sent")
      ->required();
  add_value(app, "--max-error", evaluate.max_error, "E",
            "Find a threshold at which at most this share of decided answers is wrong")
      ->check(must_be_fraction);
  add_value(app, "--report", evaluate.report, "FILE.html", "Write the findings as one web page");
  add_run_flags(app, evaluate.ask.output, evaluate.ask.encoding);
}

void add_rank_options(CLI::App& app, Rank& rank) {
  add_value(app, "--query", rank.query, "TEXT", "What you are looking for")->required();
  auto* paths =
      app.add_option("PATH", rank.paths, "Files, folders or globs to rank")->type_name("");
  add_value(app, "--exclude", rank.exclude, "GLOB", "Files and folders to leave out")->needs(paths);
  add_list_flags(app, rank.list,
                 add_value(app, "--candidates", rank.candidates, "FILE",
                           "A list to rank: CSV, TSV, XLSX, JSON, JSON Lines or lines")
                     ->excludes(paths));
  add_value(app, "--criterion", rank.options.criterion, "TEXT",
            "A yes/no question about one candidate");
  add_value(app, "--top", rank.options.top, "N", "Print only the best N")->check(must_be_positive);
  add_value(app, "--min", rank.options.min, "P", "Print only what reaches this relevance")
      ->check(must_be_fraction);
  app.add_flag("--all", rank.options.all, "Read all of a large tree, where --top would stop early");
  app.add_flag("--isolate", rank.options.isolate, "One candidate a request, for untrusted text");
  add_run_flags(app, rank.output, rank.encoding);
}

void add_check_options(CLI::App& app, Check& check) {
  auto* claim =
      add_value(app, "--claim", check.claims, "TEXT", "One plain statement; may be repeated");
  auto* claims =
      add_value(app, "--claims", check.claims_file, "FILE", "A list of claims, such as one a line");
  add_table_flags(app, check.list, claims);
  add_value(app, "--document", check.document, "FILE",
            "Markdown, text, Word or PDF: each sentence is a claim")
      ->excludes(claim, claims);
  add_value(app, "--evidence", check.evidence, "PATH",
            "A file, folder or glob, or - for standard input; may be repeated")
      ->allow_extra_args()
      ->required();
  add_value(app, "--exclude", check.exclude, "GLOB", "Files and folders that are no evidence");
  add_value(app, "--out", check.out, "FILE", "Write the verdicts to a .csv, .tsv or .xlsx file");
  add_run_flags(app, check.output, check.encoding);
}

}  // namespace jevcore::cli
