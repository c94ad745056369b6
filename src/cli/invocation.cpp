#include "cli/invocation.hpp"

#include "base/text.hpp"
#include "cli/complaint.hpp"
#include "cli/judgment_options.hpp"
#include "hosts/hosts.hpp"
#include "output/terminal.hpp"
#include "run/embedded.hpp"
#include "settings/settings_table.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <array>
#include <sstream>

namespace jevcore::cli {
namespace {

std::string settings_help() {
  std::string text = "Settings, from the environment or --env-file:\n";
  for (const settings::Setting& setting : settings::settings_table()) {
    text += fmt::format("  {:<24}{}{}\n", setting.name, setting.meaning,
                        setting.fallback.empty() ? "" : fmt::format(" [{}]", setting.fallback));
  }
  return text + "\nWith no key it stays offline, on a mock. COMMAND --help shows an example.";
}

/// CLI11 starts with the option at fault, and all that follows "--pass: " would seem a password.
std::string quotable_complaint(std::string_view complaint) {
  constexpr std::string_view pass = "--pass: ";
  const std::size_t kept = complaint.starts_with(pass) ? pass.size() : 0;
  return std::string(complaint.substr(0, kept)) + egress::quotable(complaint.substr(kept), {});
}

/// `gate` acts on these, and `config` prints them.
std::array<CLI::Option*, 3> add_gate_options(CLI::App& app, hosts::GateOptions& options) {
  return {app.add_flag("--observe", options.observes, "Judge, but stop nothing"),
          app.add_option("--log", options.log, "Append a JSON line for each call, redacted")
              ->type_name("FILE"),
          app.add_option("--pass", options.passes,
                         "Pass unsent a lone, simple command that starts so; repeatable")
              ->type_name("WORDS")
              ->allow_extra_args(false)};
}

class Grammar {
public:
  Grammar() {
    app_.set_version_flag("--version", fmt::format("jevcore-mcp {}", run::embedded::version()));
    app_.require_subcommand(0, 1);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.allow_windows_style_options(false);
    add_env_file(app_);
    add_judgments();
    add_helpers();
    add_gate();
    app_.footer(settings_help);
  }

  Invocation parse(std::vector<std::string> arguments) {
    // CLI11 would read a PATH in brackets, such as Next.js's [slug], as a list. No argument can
    // hold a NUL, so one hides the closing bracket until `unshield` takes it off again.
    for (std::string& argument : arguments) {
      if (argument.starts_with('[') && argument.ends_with(']')) {
        argument += '\0';
      }
    }
    unshield(app_);
    std::ranges::reverse(arguments);
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      io::write(io::Stream::output, text.str());
      invocation_.command = Finished{};
    } catch (const CLI::ParseError& error) {
      refuse(error);
    }
    return invocation_;
  }

private:
  static void unshield(CLI::App& app) {
    for (CLI::Option* option : app.get_options()) {
      option->transform([](const std::string& value) { return value.substr(0, value.find('\0')); });
    }
    for (CLI::App* command : app.get_subcommands({})) {
      unshield(*command);
    }
  }

  void refuse(const CLI::ParseError& error) {
    if (app_.got_subcommand("gate")) {
      const auto last_of = [gate = app_.get_subcommand("gate")](const char* name) {
        const auto& given = gate->get_option(name)->results();
        return given.empty() ? std::nullopt : std::optional(given.back());
      };
      invocation_.command =
          Gate{gate_.kind,
               last_of("--host").value_or(""),
               true,
               {.observes = last_of("--observe") == "true", .log = last_of("--log")}};
      return;
    }
    const auto used = app_.get_subcommands();
    give_up(fmt::format("{}; see jevcore-mcp {}--help", quotable_complaint(error.what()),
                        used.empty() ? "" : used.front()->get_name() + " "));
    invocation_.command = Finished{exit_status::failure};
  }

  void add_env_file(CLI::App& app) {
    app.add_option("--env-file", invocation_.env_file,
                   "NAME=value lines that win over the environment")
        ->type_name("PATH");
  }

  template <class Command>
  CLI::App& add_command(Command& command, std::string name, std::string summary,
                        std::string footer) {
    CLI::App& app = *app_.add_subcommand(std::move(name), std::move(summary));
    app.group("Commands")->footer(std::move(footer));
    app.callback([this, &command] { invocation_.command = command; });
    add_env_file(app);
    return app;
  }

  void add_judgments() {
    add_ask_options(
        add_command(ask_, "ask", "Put yes/no, choice and score questions to a state or a list",
                    R"(Examples:
  echo 'Checkout has been down for an hour.' | jevcore-mcp ask --question 'Is this urgent?' --state -
  jevcore-mcp ask --questions q.json --items tickets.csv --columns subject,body --out triaged.csv

A FILE of - is standard input. Exits 0, 2 on a failure, or 3 on the mock unless JEV_PROVIDER=mock.
With --expect, exits 1 if an answer is decided otherwise, and 3 if one is undecided.)"),
        ask_);
    add_rank_options(
        add_command(rank_, "rank", "Order candidates or files by relevance", R"(Examples:
  jevcore-mcp rank --query 'Where are failed requests retried?' --top 5 src
  git log --format=%s | jevcore-mcp rank --query 'a security fix' --candidates - --min 0.7

A FILE of - is standard input. Exits 0, 2 on a failure, or 3 on the mock unless JEV_PROVIDER=mock.
With --min, exits 1 if nothing reaches it.)"),
        rank_);
    add_check_options(add_command(check_, "check", "Test claims against evidence", R"(Examples:
  jevcore-mcp check --claim 'All tests passed.' --evidence build.log
  jevcore-mcp check --claims claims.txt --evidence change.diff --evidence 'logs/*.log'

Exits 2 on a failure, else 1 if a claim is contradicted, else 3 unless all are supported, else 0.)"),
                      check_);
    add_evaluate_options(
        add_command(evaluate_, "evaluate", "Measure how often the answers match your own labels",
                    R"(Example:
  jevcore-mcp evaluate --questions q.json --items labelled.csv --label team=Team --max-error 0.05

Exits 0, 1 if no threshold can promise --max-error, or 2 on a failure.)"),
        evaluate_);
  }

  void add_helpers() {
    add_command(doctor_, "doctor", "Explain the route and settings, and find faults",
                "Example:\n  jevcore-mcp doctor --env-file ~/jev.env --probe\n\n"
                "Exits 2 if it finds a fault, or 3 if --probe finds no key.")
        .add_flag("--probe", doctor_.probe,
                  "Also test the provider; on local, what its model can do");

    CLI::App& config = add_command(config_, "config", "Print a host's configuration; edits nothing",
                                   "Examples:\n  jevcore-mcp config claude\n"
                                   "  jevcore-mcp config codex --gate safety --env-file ~/jev.env\n"
                                   "  jevcore-mcp config claude --gate safety --observe --log "
                                   "~/gate.jsonl --pass 'git status'");
    config.add_option("HOST", config_.host, hosts::host_names(false))->type_name("")->required();
    config.add_option("--gate", config_.gate, "Print this gate's hook instead of the server")
        ->type_name("")
        ->check(CLI::IsMember({"safety", "context"}));
    config.add_option("--root", config_.roots, "Let the tools read files under this folder")
        ->type_name("DIR")
        ->allow_extra_args(false)
        ->excludes("--gate");
    for (CLI::Option* option : add_gate_options(config, config_.options)) {
      option->needs("--gate");
    }

    add_command(skill_, "skill", "Print the guide for agents",
                "Example:\n  jevcore-mcp skill > .claude/skills/jevcore/SKILL.md");
  }

  void add_gate() {
    CLI::App& app = add_command(
        gate_, "gate", "Judge a tool call or its result, as a host's hook",
        "Example:\n  echo '{\"tool_name\": \"Bash\", \"tool_input\": {\"command\": \"rm -rf ~\"}}' "
        "|\n"
        "    JEV_PROVIDER=live jevcore-mcp gate safety --host claude\n\n"
        "Sends nothing unless JEV_PROVIDER names a real route. `config HOST --gate` sets it up.");
    app.add_option("GATE", gate_.kind, "Before a tool runs, or after")
        ->type_name("")
        ->required()
        ->check(CLI::IsMember({"safety", "context"}));
    app.add_option("--host", gate_.host, hosts::host_names(true))->type_name("HOST")->required();
    add_gate_options(app, gate_.options);
  }

  CLI::App app_{
      "Typed judgments from TypeSafe's Jev model. With no command, an MCP server on stdio.",
      "jevcore-mcp"};
  Invocation invocation_;
  Ask ask_;
  Evaluate evaluate_;
  Rank rank_;
  Check check_;
  Doctor doctor_;
  PrintConfig config_;
  PrintSkill skill_;
  Gate gate_;
};

}  // namespace

Invocation read_command_line(std::vector<std::string> arguments) {
  // Hosts start the server for every session, and it needs no grammar.
  return arguments.empty() ? Invocation{} : Grammar().parse(std::move(arguments));
}

}  // namespace jevcore::cli
