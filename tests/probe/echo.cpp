// Writes its arguments after the first, one variable and its input to the file that the first names, for tests of
// starting programs.

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  std::FILE* const file = argc > 1 ? std::fopen(argv[1], "wb") : nullptr;
  if (!file) return 3;
  for (int i = 2; i < argc; ++i) std::fprintf(file, "[%s]", argv[i]);
  if (const char* const value = std::getenv("GESSO_ECHO")) std::fprintf(file, "=%s", value);
  for (int c = 0; (c = std::getchar()) != EOF;) std::fputc(c, file);
  return std::fclose(file);
}
