#include <jevcore/client.hpp>

#include <iostream>

int main() {
  auto client = jevcore::Client::open();
  auto checked = client ? client->check("The refund was sent.", "We refunded the order on Monday.")
                        : std::unexpected(client.error());
  std::cout << (checked ? name_of(checked->value.verdict) : checked.error().message) << '\n';
  return checked ? 0 : 1;
}
