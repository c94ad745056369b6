#include "io/ca_store.hpp"

#include "io/os.hpp"

#include <filesystem>
#include <system_error>

namespace jevcore::io {
namespace {

bool is_hashed_folder(const Path& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".0") {
      return true;
    }
  }
  return false;
}

}  // namespace

CaStore find_system_ca_store() {
  if (on_windows) {
    return {};
  }
  // OpenSSL loads one certificate from a hashed folder, but parses all of a bundle.
  if (const char* const folder = "/etc/ssl/certs"; is_hashed_folder(folder)) {
    return {.folder = folder};
  }
  for (const char* const file :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
        "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
      return {.file = file};
    }
  }
  return {};
}

}  // namespace jevcore::io
