// Stands in for CMake under Wine, which has no compiler to run. A project's main.cpp names the program that it builds
// to.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  if (argc < 5) return 2;
  if (std::string(argv[1]) != "--build") {
    const fs::path folder = argv[4];
    fs::create_directories(folder);
    std::ofstream(folder / "gesso_games.txt")
        << "game game\nprogram " << (folder / "game.exe").generic_string() << '\n';
    return 0;
  }
  const fs::path folder = argv[2];
  std::string program;
  std::getline(std::ifstream(folder.parent_path() / "main.cpp"), program);
  std::error_code error;
  fs::copy_file(program, folder / "game.new", error);
  if (!error) fs::rename(folder / "game.new", folder / "game.exe", error);
  if (error) std::cout << "main.cpp(1,1): error C0000: " << error.message() << '\n';
  return error ? 1 : 0;
}
