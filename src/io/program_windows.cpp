#include "base/text.hpp"
#include "io/program.hpp"
#include "io/windows_api.hpp"

#include <array>

namespace jevcore::io {
namespace {

/// Quoted so that the C runtime splits it into the same words: backslashes double before a quote.
std::wstring command_line(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      line.append(letter == '"' ? backslashes + 1 : 0, '\\').push_back(letter);
      backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\').push_back('"');
  }
  return widen(line);
}

/// The child inherits its three streams and nothing else, so that it cannot hold the host's pipes
/// open.
Result<OwnedHandle> spawn(const Path& program, const std::vector<std::string>& command,
                          const std::vector<std::string>& variables, HANDLE output, HANDLE errors) {
  const OwnedHandle nothing = own(open_existing(L"NUL", GENERIC_READ | GENERIC_WRITE));
  std::array inherited{output, errors, nothing.get()};
  for (HANDLE handle : inherited) {
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{
      .StartupInfo = {.cb = sizeof(STARTUPINFOEXW),
                      .dwFlags = STARTF_USESTDHANDLES,
                      .hStdInput = nothing.get(),
                      .hStdOutput = output,
                      .hStdError = errors},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
    return os_failure();
  }
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
      startup.lpAttributeList, &DeleteProcThreadAttributeList);

  std::wstring environment;
  for (const std::string& variable : variables) {
    environment += widen(variable) + L'\0';
  }
  environment += L'\0';
  PROCESS_INFORMATION child{};
  if (!UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                 static_cast<void*>(inherited.data()), sizeof(inherited), nullptr,
                                 nullptr) ||
      !CreateProcessW(program.c_str(), command_line(command).data(), nullptr, nullptr, TRUE,
                      CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                      environment.data(), nullptr, &startup.StartupInfo, &child)) {
    return os_failure();
  }
  CloseHandle(child.hThread);
  return own(child.hProcess);
}

class WindowsChild final : public Child {
public:
  WindowsChild(OwnedHandle process, OwnedHandle output, OwnedHandle errors)
      : process_(std::move(process)), output_(std::move(output)), errors_(std::move(errors)) {}
  WindowsChild(const WindowsChild&) = delete;
  WindowsChild& operator=(const WindowsChild&) = delete;

  ~WindowsChild() override {
    TerminateProcess(process_.get(), 1);
    WaitForSingleObject(process_.get(), INFINITE);
  }

  bool read(std::string& output, std::string& errors) override {
    if (!output_ && !errors_) {
      return false;
    }
    if (read_ready(output_, output) + read_ready(errors_, errors) == 0) {
      Sleep(1);
    }
    return true;
  }

  std::optional<bool> outcome() override {
    if (WaitForSingleObject(process_.get(), 0) == WAIT_TIMEOUT) {
      return std::nullopt;
    }
    DWORD status = 1;
    GetExitCodeProcess(process_.get(), &status);
    return status == 0;
  }

private:
  /// An anonymous pipe cannot be waited on, so it is asked.
  static DWORD read_ready(OwnedHandle& pipe, std::string& text) {
    std::array<char, 16384> buffer;
    DWORD count = 0;
    if (!pipe || !PeekNamedPipe(pipe.get(), nullptr, 0, nullptr, &count, nullptr)) {
      pipe.reset();
    } else if (count > 0 && ReadFile(pipe.get(), buffer.data(), buffer.size(), &count, nullptr)) {
      text.append(buffer.data(), count);
    }
    return count;
  }

  OwnedHandle process_;
  OwnedHandle output_;
  OwnedHandle errors_;
};

/// The end to read, and the end to write.
Result<std::pair<OwnedHandle, OwnedHandle>> make_pipe() {
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (!CreatePipe(&read_end, &write_end, nullptr, mebibyte)) {
    return os_failure();
  }
  return std::pair(own(read_end), own(write_end));
}

}  // namespace

Result<Path> find_program(const std::string& name) {
  const std::string folders = environment_variables()["PATH"];
  for (const auto folder : split(folders, ";\"")) {
    std::error_code error;
    if (Path path = to_path(folder) / to_path(name + ".exe");
        path.is_absolute() && std::filesystem::is_regular_file(path, error)) {
      return path;
    }
  }
  return fail("{} is not on PATH", name);
}

Result<std::unique_ptr<Child>> Child::start(const Program& program) {
  JEV_TRY(path, find_program(program.command.front()));
  JEV_TRY(output, make_pipe());
  JEV_TRY(errors, make_pipe());
  JEV_TRY(process, spawn(path, program.command, program.variables, output.second.get(),
                         errors.second.get()));
  return std::make_unique<WindowsChild>(std::move(process), std::move(output.first),
                                        std::move(errors.first));
}

}  // namespace jevcore::io
