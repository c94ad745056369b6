#include "input/list_source.hpp"

#include "input/document.hpp"
#include "input/workbook.hpp"
#include "io/text_file.hpp"

#include <utility>

namespace jevcore::input {
namespace {

constexpr std::size_t list_chunk_bytes = 65536;

/// Gives a list's next bytes, and none at its end.
using NextBytes = std::function<Result<std::string>()>;
/// Starts reading a list from its beginning.
using OpenBytes = std::function<Result<NextBytes>()>;

Result<std::string> next_bytes_of(const io::File& file) {
  std::string bytes(list_chunk_bytes, '\0');
  JEV_TRY(count, file.read(bytes));
  bytes.resize(count);
  return bytes;
}

OpenBytes open_in_memory(std::string_view bytes) {
  return [bytes]() -> Result<NextBytes> {
    return [rest = bytes]() mutable -> Result<std::string> {
      const std::string_view chunk = rest.substr(0, list_chunk_bytes);
      rest.remove_prefix(chunk.size());
      return std::string(chunk);
    };
  };
}

Result<void> feed_while(ListParser& parser, const NextBytes& next,
                        const std::function<bool()>& wants_more) {
  for (bool is_last = false; !is_last && wants_more();) {
    JEV_TRY(bytes, next());
    is_last = bytes.empty();
    JEV_CHECK(parser.feed(std::move(bytes), is_last));
  }
  return {};
}

/// Where the name does not decide, the format is judged on all of the list: a log whose first lines
/// happen to be JSON is text throughout.
Result<ListFormat> settle_format(const ListParser::Setup& setup, const OpenBytes& open) {
  JEV_TRY(parser, ListParser::create(setup, [](const Item&) { return Result<void>(); }));
  const auto is_open = [&] {
    const ListFormat format = parser->format();
    return format == ListFormat::unknown || format == ListFormat::json ||
           format == ListFormat::json_until_text;
  };
  JEV_TRY(next, open());
  // Once the format is known, the next pass reports the list's faults in their order.
  if (const auto fed = feed_while(*parser, next, is_open); !fed && is_open()) {
    return std::unexpected(fed.error());
  }
  return is_open() ? ListFormat::json_lines : parser->format();
}

/// Reads a whole list, in which any damage is an error. Settles the format in `setup`.
Result<std::unique_ptr<ListParser>> read_through(ListParser::Setup& setup, const OpenBytes& open,
                                                 const ItemSink& sink) {
  JEV_TRY(format, settle_format(setup, open));
  setup.format = format;
  JEV_TRY(parser, ListParser::create(setup, [sink](Item item) {
            return item.error.empty() ? sink(std::move(item)) : fail("{}", item.error);
          }));
  JEV_TRY(next, open());
  JEV_CHECK(feed_while(*parser, next, [] { return true; }));
  return std::move(parser);
}

std::uint64_t add_to_checksum(std::uint64_t checksum, std::string_view bytes) {
  constexpr std::uint64_t fnv_prime = 0x100000001B3;
  for (const unsigned char byte : bytes) {
    checksum = (checksum ^ byte) * fnv_prime;
  }
  return checksum;
}

/// A file's size and the time of its last change.
using FileStamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

FileStamp stamp_of(const io::Path& path) {
  std::error_code ignored;
  return {std::filesystem::file_size(path, ignored),
          std::filesystem::last_write_time(path, ignored)};
}

Result<void> require_workbook_for_sheet(const ListParser::Setup& setup) {
  const Converter* converter = converter_for(setup.file_name);
  if (setup.options.sheet &&
      (converter == nullptr || converter->kind != Converter::Kind::workbook)) {
    return fail("only an .xlsx workbook has sheets to choose from");
  }
  return {};
}

/// Gives `sink` a document as the bytes of a list, and makes `setup` fit them.
Result<void> convert_list(const io::File& file, ListParser::Setup& setup,
                          const io::OutputSink& sink, const std::atomic<bool>& stop) {
  setup.options.encoding.clear();
  const Converter& converter = *converter_for(setup.file_name);
  if (converter.kind == Converter::Kind::workbook) {
    setup.format = ListFormat::sheet;
    JEV_TRY(conversion, Conversion::begin(converter, file, stop));
    return write_sheet(conversion, setup.options.sheet, sink);
  }
  setup.format = setup.options.format.empty() ? ListFormat::lines : ListFormat::unknown;
  JEV_TRY(text, read_whole_text(file, setup.file_name, max_document_bytes, {}, stop));
  return sink(text);
}

Result<std::vector<Item>> items_in_memory(std::string_view bytes, ListParser::Setup setup,
                                          std::size_t most_items) {
  std::vector<Item> items;
  std::size_t count = 0;
  JEV_CHECK(read_through(setup, open_in_memory(bytes), [&](Item item) {
    if (++count <= most_items) {
      items.push_back(std::move(item));
    }
    return Result<void>();
  }));
  if (count > most_items) {
    return fail("it has {} entries, and one call can take {}; split it, or raise JEV_MAX_REQUESTS",
                count, most_items);
  }
  return items;
}

std::unexpected<Error> changed_during_run() {
  return fail("it changed during the run, so the answers may not match its rows; run again");
}

}  // namespace

/// What the first pass over a regular file found.
struct ListSource::Survey {
  io::Path path;
  FileStamp stamp;
  std::uint64_t checksum = 0;
  std::size_t items = 0;
  std::optional<Table> table;
  std::vector<std::string> fields;

  Result<void> run(ListParser::Setup& setup, const ItemVisitor& visit) {
    stamp = stamp_of(path);
    const OpenBytes open = [this]() -> Result<NextBytes> {
      JEV_TRY(opened, io::File::open(path));
      checksum = 0;
      return [this, file = std::make_shared<io::File>(std::move(opened))] {
        auto bytes = next_bytes_of(*file);
        checksum = bytes ? add_to_checksum(checksum, *bytes) : 0;
        return bytes;
      };
    };
    JEV_TRY(parser, read_through(setup, open, [&](const Item& item) {
              ++items;
              return visit(item);
            }));
    if (const Table* found = parser->table()) {
      table = *found;
    } else {
      fields = parser->selector().fields();
    }
    return require_same_file();
  }

  Result<void> require_same_file() const {
    return stamp_of(path) == stamp ? Result<void>() : changed_during_run();
  }
};

ListSource::ListSource() = default;
ListSource::~ListSource() = default;

Result<std::unique_ptr<ListSource>> ListSource::open(const std::string& path,
                                                     const ListOptions& options,
                                                     const std::shared_ptr<io::Inbox>& inbox,
                                                     const ItemVisitor& survey) {
  JEV_TRY(file, path == "-" ? io::File::standard_input() : io::File::open(io::to_path(path)));
  std::error_code ignored;
  if (path != "-" && std::filesystem::is_directory(io::to_path(path), ignored)) {
    return fail("{}", std::make_error_code(std::errc::is_a_directory).message());
  }
  ListParser::Setup setup{
      .options = options,
      .file_name = path,
      .is_pipe = path == "-" || !std::filesystem::is_regular_file(io::to_path(path), ignored)};
  std::unique_ptr<ListSource> source(new ListSource);
  const ItemVisitor visit = [&](const Item& item) {
    if (options.keeps_whole) {
      source->extent_.add(item.origin);
    }
    return survey ? survey(item) : Result<void>();
  };
  JEV_CHECK(require_workbook_for_sheet(setup));
  if (converter_for(path) != nullptr) {
    JEV_TRY(text, source->survey_document(file, setup, visit));
    file.swap(text);
  } else if (!setup.is_pipe) {
    source->survey_ = std::make_unique<Survey>(Survey{.path = io::to_path(path)});
    JEV_CHECK(source->survey_->run(setup, visit));
  }
  if (source->survey_) {
    source->total_ = source->survey_->items;
  }
  JEV_TRY(parser, ListParser::create(setup, [items = &source->items_](Item item) {
            items->push_back(std::move(item));
            return Result<void>();
          }));
  source->parser_ = std::move(parser);
  if (setup.is_pipe && options.holds_pipe) {
    JEV_CHECK(source->hold_all(file, path, options, visit));
  } else if (setup.is_pipe && options.keeps_whole) {
    JEV_CHECK(source->read_to_first_item(file));
  }
  source->stream_ = std::make_unique<io::StreamReader>(std::move(file), inbox);
  return source;
}

/// Gives the document's text, which is kept in a file so that memory does not grow with it.
Result<io::File> ListSource::survey_document(const io::File& document, ListParser::Setup& setup,
                                             const ItemVisitor& visit) {
  const io::Path original = io::to_path(setup.file_name);
  const FileStamp stamp = stamp_of(original);
  const std::atomic<bool> stop = false;
  JEV_TRY(folder, io::ScratchFolder::create());
  JEV_TRY(path, folder.write("list", [&](const io::OutputSink& sink) {
    return convert_list(document, setup, sink, stop);
  }));
  setup.is_pipe = false;
  survey_ = std::make_unique<Survey>(Survey{.path = path});
  JEV_CHECK(survey_->run(setup, visit));
  survey_->path = original;
  survey_->stamp = stamp;
  auto text = io::File::open(path);
  // Elsewhere it is removed now, so that a run that is killed leaves nothing behind.
  if (io::on_windows) {
    converted_.emplace(std::move(folder));
  }
  return text;
}

Result<void> ListSource::hold_all(const io::File& pipe, const std::string& name,
                                  const ListOptions& options, const ItemVisitor& survey) {
  constexpr std::size_t most_held_bytes = 256 * mebibyte;
  JEV_TRY(bytes, io::read_bytes(pipe, most_held_bytes));
  ListParser::Setup setup{.options = options, .file_name = name};
  JEV_TRY(parser, read_through(setup, open_in_memory(bytes), [this, survey](Item item) {
            items_.push_back(std::move(item));
            return survey(items_.back());
          }));
  parser_ = std::move(parser);
  total_ = items_.size();
  is_read_ = true;
  return {};
}

Result<void> ListSource::read_to_first_item(const io::File& pipe) {
  while (items_.empty() && !is_read_) {
    JEV_TRY(bytes, next_bytes_of(pipe));
    is_read_ = bytes.empty();
    JEV_CHECK(parser_->feed(std::move(bytes), is_read_));
  }
  return {};
}

std::optional<Item> ListSource::next() {
  while (items_.empty() && !is_read_) {
    io::StreamReader::Chunk chunk = stream_->take();
    const bool is_last = chunk.last;
    if (chunk.bytes.empty() && !is_last && survey_) {
      // Where another thread reads the file, it may be a moment behind.
      stream_->wait(Clock::now() + std::chrono::milliseconds(1));
    }
    health_ = take(std::move(chunk));
    is_read_ = is_last || !health_;
    if (!survey_) {
      break;
    }
  }
  if (items_.empty()) {
    return std::nullopt;
  }
  Item item = std::move(items_.front());
  items_.pop_front();
  return item;
}

Result<void> ListSource::take(io::StreamReader::Chunk chunk) {
  if (chunk.error) {
    return std::unexpected(*chunk.error);
  }
  if (survey_) {
    // The stamp stops the run at once. The checksum sees a change that kept the size and the time.
    JEV_CHECK(survey_->require_same_file());
    checksum_ = add_to_checksum(checksum_, chunk.bytes);
    if (chunk.last && checksum_ != survey_->checksum) {
      return changed_during_run();
    }
  }
  return parser_->feed(std::move(chunk.bytes), chunk.last);
}

const Result<void>& ListSource::health() const {
  // The last items are judged after the file has been read.
  if (health_ && is_read_ && survey_) {
    health_ = survey_->require_same_file();
  }
  return health_;
}

const Table* ListSource::table() const {
  if (!survey_) {
    return parser_->table();
  }
  const std::optional<Table>& found = survey_->table;
  return found ? &*found : nullptr;
}

std::vector<std::string> ListSource::fields() const {
  return survey_ ? survey_->fields : std::vector<std::string>();
}

Result<std::vector<Item>> read_list(const io::File& file, std::string_view name,
                                    const ListOptions& options, std::size_t most_items,
                                    std::size_t most_bytes, const std::atomic<bool>& stop) {
  ListParser::Setup setup{.options = options, .file_name = std::string(name)};
  JEV_CHECK(require_workbook_for_sheet(setup));
  if (converter_for(name) != nullptr) {
    std::string bytes;
    JEV_CHECK(convert_list(file, setup, appending_to(bytes, most_bytes), stop));
    return items_in_memory(bytes, std::move(setup), most_items);
  }
  JEV_CHECK(named_format(options.format, name));
  JEV_TRY(bytes, io::read_bytes(file, most_bytes));
  return items_in_memory(bytes, std::move(setup), most_items);
}

Result<std::vector<Item>> parse_items(std::string_view bytes, std::string_view name,
                                      const ListOptions& options, std::size_t most_items) {
  return items_in_memory(bytes, {.options = options, .file_name = std::string(name)}, most_items);
}

Result<std::vector<Item>> select_items(Json::array_t values, const ListOptions& options) {
  ColumnSelector selector(options, false);
  std::vector<Item> items;
  items.reserve(values.size());
  for (Json& value : values) {
    items.push_back({.value = std::move(value)});
    selector.select(items.back());
    if (!items.back().error.empty()) {
      return fail("{}", items.back().error);
    }
  }
  JEV_CHECK(selector.finish());
  return items;
}

}  // namespace jevcore::input
