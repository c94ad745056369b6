#pragma once

#include "io/os.hpp"

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

/// What the Windows implementations of os.hpp share.
namespace jevcore::io {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// In the same words as on other systems, wherever there is an equivalent.
inline std::error_code last_error() {
  const std::error_code native(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition common = native.default_error_condition();
  return {common.value(), common.category()};
}

inline std::unexpected<Error> os_failure(const std::error_code& error = last_error()) {
  return fail("{}", error.message());
}

inline std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

inline std::string narrow(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

inline OwnedHandle own(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &CloseHandle};
}

inline HANDLE open_existing(const Path& path, DWORD access, DWORD flags = 0) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, OPEN_EXISTING, flags, nullptr);
}

}  // namespace jevcore::io
