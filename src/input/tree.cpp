#include "input/tree.hpp"

#include "base/lexical.hpp"
#include "base/text.hpp"
#include "input/document.hpp"
#include "io/parallel.hpp"
#include "io/text_file.hpp"

#include <algorithm>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace jevcore::input {
namespace {

/// UTF-8 text but for a few stray bytes, such as an author's name in Latin-1. With many, it is in
/// another encoding, and what is left of it would be judged as if it had been read.
std::optional<std::string> read_repaired(const io::Path& path) {
  const auto file = io::File::open_regular(path);
  const std::string bytes = file ? io::read_bytes(*file, io::max_file_bytes).value_or("") : "";
  if (bytes.empty() || bytes.contains('\0') || without_bom(bytes).starts_with(pdf_mark)) {
    return std::nullopt;
  }
  std::string text = to_valid_utf8(without_bom(bytes));
  // A replacement is two bytes longer than a stray byte, so this allows one in twenty.
  if (text.size() > bytes.size() + bytes.size() / 10 + 2) {
    return std::nullopt;
  }
  normalise_line_ends(text);
  return text;
}

/// Why a file was not read.
struct Unread {
  /// For the list of what was passed over.
  std::string reason;
  /// For a file that was named outright.
  Error error;
};

/// Reads the files of one walk, and records those that it passes over.
struct TreeReader {
  io::Path start;
  std::string encoding;
  bool repairs;
  const std::atomic<bool>* stop;
  io::Skipped* skipped;

  /// Nothing if the file is passed over.
  Result<std::optional<std::string>> read(const io::FoundFile& found) const {
    if (!*stop && converter_for(found.path) != nullptr) {
      return read_found_document(start / io::to_path(found.path), found.path, found.is_named,
                                 *skipped, *stop);
    }
    auto text = text_of(found);
    if (!text) {
      JEV_CHECK(pass_over(found, text.error()));
      return std::nullopt;
    }
    return std::move(*text);
  }

  /// For a file that needs no converter. Safe from any thread.
  std::expected<std::string, Unread> text_of(const io::FoundFile& found) const {
    if (*stop) {
      return std::unexpected(Unread{});
    }
    if (found.bytes > io::max_file_bytes) {
      const auto reason = fmt::format("larger than {} MiB", io::max_file_bytes / mebibyte);
      return std::unexpected(Unread{reason, Error{fmt::format("it is {}, the limit", reason)}});
    }
    const auto file = io::File::open_regular(start / io::to_path(found.path));
    if (!file) {
      return std::unexpected(Unread{std::string(io::Skipped::unreadable), file.error()});
    }
    auto text = io::read_text(*file, io::max_file_bytes, encoding);
    if (text) {
      return std::move(*text);
    }
    if (auto repaired = repairs ? read_repaired(start / io::to_path(found.path)) : std::nullopt) {
      return std::move(*repaired);
    }
    return std::unexpected(
        Unread{fmt::format("not {} text", encoding.empty() ? "UTF-8" : encoding), text.error()});
  }

  Result<void> pass_over(const io::FoundFile& found, const Unread& why) const {
    if (*stop) {
      return fail("stopped");
    }
    if (found.is_named) {
      return fail("cannot read {}: {}", found.path, why.error.message);
    }
    skipped->add(why.reason, found.path);
    return {};
  }
};

Result<Tree> read_every_file(io::FoundFiles& found, const TreeReader& reader,
                             std::size_t most_bytes) {
  Tree tree;
  std::size_t bytes = 0;
  for (io::FoundFile& file : found.files) {
    JEV_TRY(text, reader.read(file));
    if (!text) {
      continue;
    }
    bytes += text->size();
    if (bytes > most_bytes) {
      return fail("the files hold over {} bytes of text, the limit; name fewer", most_bytes);
    }
    tree.files.push_back({tree.total++, std::move(file.path), std::move(*text)});
  }
  tree.skipped = std::move(found.skipped);
  return tree;
}

/// Removes about as much from `text` as one request shows the model, and gives it.
std::string_view take_stretch(std::string_view& text) {
  constexpr std::size_t stretch_bytes = 16'000;
  std::size_t size = text.size();
  if (size > stretch_bytes) {
    const std::size_t gap = text.find_last_of(" \n", stretch_bytes - 1);
    size = gap != std::string_view::npos && gap > stretch_bytes / 2 ? gap + 1 : stretch_bytes;
  }
  return std::exchange(text, text.substr(size)).substr(0, size);
}

/// What is kept of a file that has been read once.
struct Glance {
  std::vector<LexicalQuery::Counts> stretches;
  std::size_t bytes = 0;
  /// Only while the tree may fit in memory.
  std::unique_ptr<std::string> text;
  std::unique_ptr<Unread> unread;
};

Glance glance_at(std::string text, std::string_view path, const LexicalQuery& query,
                 bool keeps_text) {
  Glance glance{.bytes = text.size()};
  std::string_view rest = text;
  do {
    glance.stretches.push_back(query.count(take_stretch(rest), path));
  } while (!rest.empty());
  glance.text = keeps_text ? std::make_unique<std::string>(std::move(text)) : nullptr;
  return glance;
}

/// By file. One that was passed over has no stretches. `room` is for text that need not be read
/// again.
Result<std::vector<Glance>> glance_at_all(std::span<const io::FoundFile> files,
                                          const LexicalQuery& query, const TreeReader& reader,
                                          std::size_t room) {
  std::vector<Glance> glances(files.size());
  io::for_each_in_parallel(files.size(), [&](std::size_t i) {
    if (converter_for(files[i].path) == nullptr) {
      auto text = reader.text_of(files[i]);
      glances[i] = text ? glance_at(std::move(*text), files[i].path, query, room > 0)
                        : Glance{.unread = std::make_unique<Unread>(std::move(text.error()))};
    }
  });
  // In walk order, so that what is reported does not depend on the threads.
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (glances[i].unread) {
      JEV_CHECK(reader.pass_over(files[i], *glances[i].unread));
    } else if (glances[i].stretches.empty()) {
      JEV_TRY(text, reader.read(files[i]));
      glances[i] = text ? glance_at(std::move(*text), files[i].path, query, room > 0) : Glance{};
    }
    room -= std::min(room, glances[i].bytes);
  }
  return glances;
}

struct ScoredFile {
  io::FoundFile* file = nullptr;
  std::size_t index = 0;
  std::size_t bytes = 0;
  std::size_t stretches = 0;
  std::unique_ptr<std::string> text;
  double score = 0;
};

/// A word's weight depends on the whole tree, so the scores are known only after the last file.
Result<std::vector<ScoredFile>> score_files(std::span<io::FoundFile> files,
                                            const LexicalQuery& query, const TreeReader& reader,
                                            std::size_t room) {
  JEV_TRY(glances, glance_at_all(files, query, reader, room));
  std::vector<ScoredFile> scored;
  std::vector<LexicalQuery::Counts> stretches;
  for (std::size_t i = 0; i < files.size(); ++i) {
    Glance glance = std::move(glances[i]);
    if (glance.stretches.empty()) {
      continue;
    }
    scored.push_back(
        {&files[i], scored.size(), glance.bytes, glance.stretches.size(), std::move(glance.text)});
    std::ranges::move(glance.stretches, std::back_inserter(stretches));
  }
  const std::vector<double> scores = query.scores(stretches);
  std::span<const double> rest = scores;
  for (ScoredFile& file : scored) {
    file.score = std::ranges::max(rest.first(file.stretches));
    rest = rest.subspan(file.stretches);
  }
  return scored;
}

/// Keeps the best files that fit, in walk order.
void keep_best(std::vector<ScoredFile>& files, std::size_t most_bytes) {
  std::ranges::stable_sort(files, std::ranges::greater(), &ScoredFile::score);
  std::size_t kept = 0;
  for (; kept < files.size() && files[kept].bytes <= most_bytes; ++kept) {
    most_bytes -= files[kept].bytes;
  }
  files.resize(kept);
  std::ranges::sort(files, {}, &ScoredFile::index);
}

}  // namespace

Result<Tree> read_likeliest(const TreeQuery& tree, std::string_view query, std::size_t most_bytes,
                            const io::FileAccess& access, const std::atomic<bool>& stop) {
  JEV_TRY(found, io::find_files(tree.paths, tree.exclude, access, stop));
  const TreeReader reader{access.start(), tree.encoding, tree.encoding.empty(), &stop,
                          &found.skipped};
  // One byte of another encoding can become three of UTF-8. The rest is room for files that grow.
  const bool fits = found.bytes <= most_bytes / (tree.encoding.empty() ? 2 : 4);
  JEV_TRY(scored, score_files(found.files, LexicalQuery(query), reader, fits ? most_bytes : 0));
  Tree result{.total = scored.size()};
  keep_best(scored, most_bytes);
  for (ScoredFile& best : scored) {
    JEV_TRY(text, best.text ? std::optional(std::move(*best.text)) : reader.read(*best.file));
    if (text) {
      result.files.push_back(
          {best.index, std::move(best.file->path), std::move(*text), best.score});
    }
  }
  result.skipped = std::move(found.skipped);
  return result;
}

Result<Tree> read_all(const TreeQuery& tree, std::size_t most_bytes, const io::FileAccess& access,
                      const std::atomic<bool>& stop) {
  JEV_TRY(found, io::find_files(tree.paths, tree.exclude, access, stop));
  const TreeReader reader{access.start(), tree.encoding, false, &stop, &found.skipped};
  return read_every_file(found, reader, most_bytes);
}

}  // namespace jevcore::input
