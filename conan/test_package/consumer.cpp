#include <jevcore/client.hpp>

#include <iostream>

// With no settings, the client answers from the offline mock.
int main() {
  auto client = jevcore::Client::open({.use_environment = false});
  if (!client) {
    std::cerr << client.error().message << '\n';
    return 1;
  }
  const auto asked =
      client->ask("The site is down.", {{.id = "urgent", .instructions = "Urgent?"}});
  const auto ranked = client->rank("fruit", {"pear", "gravel"});
  const auto checked = client->check("It rained.", "Rain fell all day.");

  const bool answered = asked && asked->value.answers.at(0).is_sound() && ranked &&
                        ranked->value.entries.size() == 2 && checked && checked->value.supports;
  std::cout << (answered ? "The library answered" : "The library did not answer") << '\n';
  return answered ? 0 : 1;
}
