#include "base/text.hpp"
#include "io/os.hpp"
#include "io/windows_api.hpp"

#include <array>

namespace jevcore::io {
namespace {

/// A relative entry of PATH would let the working directory supply the program.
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

/// The child inherits `output` and nothing else, so that it cannot hold the host's pipes open.
Result<OwnedHandle> spawn(const Path& program, const std::vector<std::string>& command,
                          const std::vector<std::string>& variables, HANDLE output) {
  const OwnedHandle nothing = own(open_existing(L"NUL", GENERIC_READ | GENERIC_WRITE));
  std::array inherited{output, nothing.get()};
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
                      .hStdError = nothing.get()},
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

/// An anonymous pipe cannot be waited on, so it is asked.
std::string read_until_stopped(HANDLE pipe, const std::atomic<bool>& stop) {
  std::string output;
  std::array<char, 16384> buffer{};
  for (DWORD count = 0; !stop && PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr);) {
    if (count == 0) {
      Sleep(1);
    } else if (ReadFile(pipe, buffer.data(), buffer.size(), &count, nullptr)) {
      output.append(buffer.data(), count);
    }
  }
  return output;
}

}  // namespace

Result<std::string> run_program(const std::vector<std::string>& command,
                                const std::vector<std::string>& variables,
                                const std::atomic<bool>& stop) {
  JEV_TRY(program, find_program(command.front()));
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (!CreatePipe(&read_end, &write_end, nullptr, mebibyte)) {
    return os_failure();
  }
  const OwnedHandle reader = own(read_end);
  const auto child = spawn(program, command, variables, own(write_end).get());
  if (!child) {
    return std::unexpected(child.error());
  }
  std::string output = read_until_stopped(reader.get(), stop);
  if (stop) {
    TerminateProcess(child->get(), 1);
  }
  DWORD status = 1;
  WaitForSingleObject(child->get(), INFINITE);
  GetExitCodeProcess(child->get(), &status);
  if (status != 0 || stop) {
    return fail("{} failed", command.front());
  }
  return output;
}

}  // namespace jevcore::io
