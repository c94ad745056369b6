// The scanner as a filter, for the measuring script: texts parted by NUL come in, and for each goes
// out one line, a JSON array of [begin, end, rule] in bytes. Each text counts as one call, so the
// repeats of its secrets are hits too, and hits may overlap.

#include "secrets/known_secrets.hpp"
#include "secrets/scanner.hpp"

#include <iostream>
#include <string>

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string text; std::getline(std::cin, text, '\0');) {
    auto hits = jevcore::secrets::scan(text);
    if (!hits) {
      std::cerr << "The matcher failed.\n";
      return 1;
    }
    jevcore::secrets::KnownSecrets known;
    for (const auto& hit : *hits) {
      known.remember(text, hit);
    }
    known.find(text, *hits);
    const char* separator = "";
    std::cout << '[';
    for (const auto& hit : *hits) {
      std::cout << separator << '[' << hit.begin << ',' << hit.end << ",\"" << hit.rule << "\"]";
      separator = ",";
    }
    std::cout << "]\n";
  }
}
