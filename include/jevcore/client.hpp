#pragma once

#include "jevcore/answers.hpp"
#include "jevcore/questions.hpp"
#include "jevcore/result.hpp"
#include "jevcore/settings.hpp"

#include <memory>
#include <string>
#include <vector>

namespace jevcore {

/// The three tools for a C++ program, with the same redaction, caps, retries and receipts. Calls
/// block until done or the deadline. Use a client from one thread at a time.
class Client {
public:
  /// Fails on a bad setting. Writes the egress report, and opens no socket.
  static Result<Client> open(Settings settings = {});

  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  Result<Judged<Answers>> ask(const Content& state, const std::vector<Question>& questions);
  /// The same questions about each item, in the items' order.
  Result<Judged<std::vector<Answers>>> ask_each(const std::vector<Content>& items,
                                                const std::vector<Question>& questions);

  Result<Judged<Ranking>> rank(const std::string& query, const std::vector<std::string>& candidates,
                               const RankOptions& options = {});

  Result<Judged<Finding>> check(const std::string& claim, const std::string& evidence);
  Result<Judged<std::vector<Finding>>> check_each(const std::vector<std::string>& claims,
                                                  const std::string& evidence);
  /// Each passage names the document that holds it.
  Result<Judged<std::vector<Finding>>> check_documents(const std::vector<std::string>& claims,
                                                       const std::vector<Document>& evidence);
  /// The evidence is files, folders or globs, read as the tools read them. A file that they reach
  /// and that is not read keeps a claim from `supported`, unless a glob in `exclude` leaves it out.
  Result<Judged<std::vector<Finding>>> check_files(const std::vector<std::string>& claims,
                                                   const std::vector<std::string>& paths,
                                                   const std::vector<std::string>& exclude = {});

private:
  struct State;

  explicit Client(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace jevcore
