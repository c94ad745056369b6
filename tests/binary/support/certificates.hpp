#pragma once

#include "binary/support/folder.hpp"

#include <string>

namespace blackbox {

// The paths of a certificate and its private key.
struct Identity {
  std::string certificate;
  std::string key;
};

// A certificate authority that lasts for one test.
class Authority {
public:
  Authority();

  // For a subject alternative name, such as `DNS:provider.test`.
  Identity issue(const std::string& name = "IP:127.0.0.1") const;

  // Values for SSL_CERT_FILE and SSL_CERT_DIR.
  std::string file() const;
  std::string hashed_directory() const;

private:
  Folder folder_;
};

}  // namespace blackbox
