#pragma once

#include "input/extent.hpp"
#include "input/item.hpp"
#include "input/list_options.hpp"
#include "input/list_parser.hpp"
#include "input/table.hpp"
#include "io/scratch_folder.hpp"
#include "io/stream_reader.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Errors here give the reason alone, without the path.
namespace jevcore::input {

using ItemVisitor = std::function<Result<void>(const Item&)>;

/// The items of a list file of any length, read only a little ahead of their use.
class ListSource {
public:
  /// "-" is standard input. A regular file is read through first, and `survey`, if there is one,
  /// sees each item. A fault or an error of `survey` then stops the command before anything is
  /// sent. With `keeps_whole`, a pipe is read up to its first item, so that `table` is known.
  static Result<std::unique_ptr<ListSource>> open(const std::string& path,
                                                  const ListOptions& options,
                                                  const std::shared_ptr<io::Inbox>& inbox,
                                                  const ItemVisitor& survey);

  ListSource(const ListSource&) = delete;
  ListSource& operator=(const ListSource&) = delete;
  ~ListSource();

  /// Nothing at the end, or if a pipe has not brought another item yet.
  std::optional<Item> next();
  bool has_ended() const { return is_read_ && items_.empty(); }
  /// What cut the reading short, if anything did. A file that has changed is an error.
  const Result<void>& health() const;
  /// Known only for a list that was surveyed.
  std::optional<std::size_t> total() const { return total_; }
  /// With `keeps_whole`, of a list that was surveyed.
  const Extent& extent() const { return extent_; }
  io::StreamReader& stream() { return *stream_; }

  /// Null unless the list is a table with a header.
  const Table* table() const;
  /// With `keeps_whole`, for a regular file of JSON objects: all of their fields. Otherwise empty.
  std::vector<std::string> fields() const;

private:
  struct Survey;

  ListSource();

  Result<io::File> survey_document(const io::File& document, ListParser::Setup& setup,
                                   const ItemVisitor& visit);
  Result<void> hold_all(const io::File& pipe, const std::string& name, const ListOptions& options,
                        const ItemVisitor& survey);
  Result<void> read_to_first_item(const io::File& pipe);
  Result<void> take(io::StreamReader::Chunk chunk);

  /// Holds the text of a document, where an open file cannot be removed.
  std::optional<io::ScratchFolder> converted_;
  std::unique_ptr<Survey> survey_;
  std::unique_ptr<ListParser> parser_;
  std::unique_ptr<io::StreamReader> stream_;
  std::deque<Item> items_;
  std::optional<std::size_t> total_;
  Extent extent_;
  std::uint64_t checksum_ = 0;
  bool is_read_ = false;
  mutable Result<void> health_;
};

/// All items of a list. `name` is the file's, for its extension.
Result<std::vector<Item>> read_list(const io::File& file, std::string_view name,
                                    const ListOptions& options, std::size_t most_items,
                                    std::size_t most_bytes, const std::atomic<bool>& stop = false);
/// The same for bytes that are already in memory.
Result<std::vector<Item>> parse_items(std::string_view bytes, std::string_view name,
                                      const ListOptions& options, std::size_t most_items);

/// Applies the options' columns to items that came from no file.
Result<std::vector<Item>> select_items(Json::array_t values, const ListOptions& options);

}  // namespace jevcore::input
