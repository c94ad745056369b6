#include "io/file_access.hpp"

#include "base/glob.hpp"
#include "io/text_file.hpp"

#include <algorithm>
#include <array>
#include <system_error>

namespace jevcore::io {
namespace {

constexpr std::array<std::string_view, 3> private_folders{".git", ".ssh", ".aws"};
constexpr auto private_files = std::to_array<std::string_view>(
    {".env*", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", "id_rsa*",
     "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.pem", "*.key", "*.p12", "*.pfx", "*.ppk",
     "credentials*"});

bool is_private_folder(std::string_view name) {
  return std::ranges::find(private_folders, ascii_lower(name)) != private_folders.end();
}

bool is_inside(const Path& path, const Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// The folders above `base` were the user's own choice, so only the surest names count there.
bool passes_never_read(const Path& path, const Path& base) {
  auto shared = std::ranges::mismatch(base, path).in2;
  return std::any_of(path.begin(), shared,
                     [](const Path& part) { return is_private_folder(to_text(part)); }) ||
         std::any_of(shared, path.end(),
                     [](const Path& part) { return is_never_read(to_text(part)); });
}

}  // namespace

bool is_never_read(std::string_view name) {
  // On Windows "a.pem:stream" and "a.pem." both open a.pem.
  return std::ranges::any_of(split(name, ":"), [](std::string_view part) {
    const std::string lower = ascii_lower(part.substr(0, part.find_last_not_of(". ") + 1));
    return is_private_folder(lower) ||
           std::ranges::any_of(private_files, [&](auto glob) { return matches_glob(glob, lower); });
  });
}

Path FileAccess::start() const {
  std::error_code error;
  return roots.empty() ? real_path(".", error) : roots.front();
}

Result<Path> FileAccess::resolve(const Path& named) const {
  if (named.native().find(Path::value_type{}) != Path::string_type::npos) {
    return fail("the path holds a NUL character");
  }
  // ".." goes first, or a detour would tell which folders exist outside the roots.
  const Path written = (start() / named).lexically_normal();
  std::error_code error;
  Path path = real_path(written, error);
  if (error) {
    // Still placed, so that a refusal never tells whether something outside the roots exists.
    std::error_code ignored;
    path = std::filesystem::weakly_canonical(written, ignored);
    path = path.empty() ? written : path;
  }
  const auto root = std::ranges::find_if(roots, [&](auto& one) { return is_inside(path, one); });
  if (!roots.empty() && root == roots.end()) {
    return fail("it is outside JEV_FILE_ROOTS");
  }
  // As written too: a dotfile manager makes .ssh a link to a folder of another name.
  const Path base = roots.empty() ? start() : *root;
  if (passes_never_read(path, base) || passes_never_read(written, base)) {
    return fail("files of that name hold credentials, and are never read");
  }
  if (error) {
    return named.is_relative() && !roots.empty()
               ? fail("{} (relative paths start at {})", error.message(), to_text(start()))
               : fail("{}", error.message());
  }
  if (env_file && std::filesystem::equivalent(path, *env_file, error)) {
    return fail("it is the --env-file, which is never read");
  }
  return path;
}

Result<std::string> FileAccess::read(const Path& named) const {
  JEV_TRY(path, resolve(named));
  // Checked before opening as well, since merely opening a device can act on it.
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return fail("it is not a regular file");
  }
  JEV_TRY(file, File::open_regular(path));
  return read_text(file, max_file_bytes);
}

std::string FileAccess::shown(const Path& canonical) const {
  const Path base = start();
  return to_text(is_inside(canonical, base) ? canonical.lexically_relative(base) : canonical);
}

}  // namespace jevcore::io
