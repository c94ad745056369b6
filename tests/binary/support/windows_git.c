/* Stands in for git.exe under wine: `git -C FOLDER ...` prints FOLDER/.git/listing. */
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

int wmain(int count, wchar_t** words) {
  if (count < 3 || _wgetenv(L"TYPESAFE_API_KEY") != NULL || _wchdir(words[2]) != 0) {
    return 1;
  }
  FILE* listing = fopen(".git/listing", "rb");
  if (listing == NULL) {
    return 1;
  }
  _setmode(_fileno(stdout), _O_BINARY);
  for (int byte = 0; (byte = getc(listing)) != EOF;) {
    putchar(byte);
  }
  return 0;
}
