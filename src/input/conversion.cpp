#include "input/conversion.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::input {
namespace {

std::unexpected<Error> too_much_text(std::size_t most_bytes) {
  return fail("its text is larger than {} MiB, the limit", most_bytes / mebibyte);
}

Result<void> copy_document(const io::File& file, const io::OutputSink& sink) {
  std::string buffer(65536, '\0');
  for (std::size_t total = 0; total <= max_document_bytes;) {
    JEV_TRY(count, file.read(buffer));
    if (count == 0) {
      return {};
    }
    JEV_CHECK(sink({buffer.data(), count}));
    total += count;
  }
  return fail("it is larger than {} MiB, the limit", max_document_bytes / mebibyte);
}

/// What a program needs in order to start, and no key.
std::vector<std::string> converter_environment(const io::Path& folder) {
  std::vector<std::string> variables =
      io::variables_named({"path", "home", "userprofile", "appdata", "systemroot"});
  variables.insert(variables.end(), {"LC_ALL=C.UTF-8", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1",
                                     "PYTHONPATH=" + io::to_text(folder)});
  return variables;
}

}  // namespace

const Converter* converter_for(std::string_view file_name) {
  const auto dot = file_name.rfind('.');
  const std::string extension =
      dot == std::string_view::npos ? "" : ascii_lower(file_name.substr(dot + 1));
  const auto* found = std::ranges::find(converters, extension, &Converter::extension);
  return found == converters.end() ? nullptr : found;
}

Conversion::Conversion(const Converter& converter, io::ScratchFolder folder, io::Path copy,
                       const std::atomic<bool>& stop)
    : converter_(&converter),
      folder_(std::move(folder)),
      copy_(std::move(copy)),
      stop_(&stop),
      deadline_(Clock::now() + converter.time_limit) {}

Result<Conversion> Conversion::begin(const Converter& converter, const io::File& file,
                                     const std::atomic<bool>& stop) {
  JEV_TRY(folder, io::ScratchFolder::create());
  JEV_TRY(copy, folder.write(fmt::format("document.{}", converter.extension),
                             [&](const auto& sink) { return copy_document(file, sink); }));
  return Conversion(converter, std::move(folder), std::move(copy), stop);
}

Result<std::string> Conversion::add_file(std::string_view name, std::string_view content) const {
  JEV_TRY(path, folder_.write(name, [&](const auto& sink) { return sink(content); }));
  return io::to_text(path);
}

Result<std::string> Conversion::run(std::vector<std::string> command,
                                    const io::OutputSink& output) const {
  const std::string program = command.front();
  if (!io::find_program(program)) {
    return fail("it needs {}, which is not on PATH; {}", program, converter_->how_to_install);
  }
  std::size_t total = 0;
  const auto limited = [&](std::string_view bytes) {
    total += bytes.size();
    return total > max_document_bytes ? too_much_text(max_document_bytes) : output(bytes);
  };
  JEV_TRY(end,
          io::run_program({std::move(command), converter_environment(folder_.path()), deadline_},
                          limited, *stop_));
  if (end.is_late) {
    return fail("{} took over {} seconds, the limit", program, converter_->time_limit.count());
  }
  if (!end.has_succeeded) {
    const std::vector<std::string_view> lines = split(end.errors, "\r\n");
    return fail("it is damaged, encrypted or no .{} file: {} says {}", converter_->extension,
                program,
                lines.empty() ? "nothing" : printable(shorten(to_valid_utf8(lines.back()), 200)));
  }
  return std::move(end.errors);
}

Result<void> Conversion::require_time_left() const {
  if (*stop_ || Clock::now() > deadline_) {
    return fail("reading it was stopped, or took over {} seconds, the limit",
                converter_->time_limit.count());
  }
  return {};
}

io::OutputSink appending_to(std::string& text, std::size_t most_bytes) {
  return [&text, most_bytes](std::string_view bytes) -> Result<void> {
    if (text.size() + bytes.size() > most_bytes) {
      return too_much_text(most_bytes);
    }
    text += bytes;
    return {};
  };
}

}  // namespace jevcore::input
