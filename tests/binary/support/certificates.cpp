#include "binary/support/certificates.hpp"

#include "binary/support/child.hpp"

namespace blackbox {
namespace {

void make_certificate(const Identity& identity, std::vector<std::string> args) {
  args.insert(args.begin(), {"req", "-x509", "-config", "/dev/null", "-days", "2", "-noenc",
                             "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-out",
                             identity.certificate, "-keyout", identity.key});
  run_tool("openssl", {.args = args});
}

}  // namespace

Authority::Authority() {
  std::filesystem::create_directory(folder_ / "trusted");
  // OpenSSL looks an authority up by name, so no two may share one.
  const std::string name = std::filesystem::path(folder_.path()).filename();
  make_certificate({folder_ / "trusted/ca.pem", folder_ / "ca.key"},
                   {"-subj", "/CN=" + name, "-addext", "basicConstraints=critical,CA:TRUE",
                    "-addext", "keyUsage=critical,keyCertSign"});
}

Identity Authority::issue(const std::string& name) const {
  Identity identity{folder_ / (name + ".pem"), folder_ / (name + ".key")};
  make_certificate(identity, {"-subj", "/CN=Test provider", "-addext", "subjectAltName=" + name,
                              "-CA", folder_ / "trusted/ca.pem", "-CAkey", folder_ / "ca.key"});
  return identity;
}

std::string Authority::file() const {
  return native(folder_ / "trusted/ca.pem");
}

std::string Authority::hashed_directory() const {
  run_tool("openssl", {.args = {"rehash", folder_ / "trusted"}});
  return native(folder_ / "trusted");
}

}  // namespace blackbox
