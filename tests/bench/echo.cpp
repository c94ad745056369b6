// The floor for start-up: linked statically, it only copies its input to its output.
#include <unistd.h>

#include <array>

int main() {
  std::array<char, 4096> buffer;
  while (true) {
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count <= 0 || write(STDOUT_FILENO, buffer.data(), count) != count) {
      return count == 0 ? 0 : 1;
    }
  }
}
