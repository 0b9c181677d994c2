#pragma once

#include <optional>

#include "support/map_files.hpp"

/// An input is one document, and after a line of "----" a second, which goes in the file "other" beside a test tileset.
struct TwoFiles {
  std::span<const std::uint8_t> bytes;
  std::string path;

  /// Nothing for an input that looks as if it names a file outside that folder, and so might not run the same
  /// elsewhere.
  static std::optional<TwoFiles> from(std::string_view input) {
    static const gesso::test::MapFiles folder;
    static std::string written;
    for (const std::string_view wayOut : {"..", "\"\\", "'\\", "=\"/", "='/", ":\"/", "[\"/"}) {
      if (input.find(wayOut) != std::string_view::npos) return std::nullopt;
    }
    const std::string_view first = input.substr(0, input.find("----\n"));
    const std::string_view second = input.substr(std::min(input.size(), first.size() + 5));
    if (second != written) folder.write("other", written = second);
    return TwoFiles{{reinterpret_cast<const std::uint8_t*>(first.data()), first.size()}, folder / "input"};
  }
};
