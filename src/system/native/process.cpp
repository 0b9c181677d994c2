#include "system/process.hpp"

#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/working_files.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <random>

namespace gesso::os {
namespace {

constexpr const char* questionVariable = "GESSO_SECOND_PROCESS";
constexpr std::size_t maxMessageBytes = std::size_t{1} << 30;

std::string firstLine(std::FILE* stream) {
  char line[400] = "";
  if (!seekStream(stream, 0) || !std::fgets(line, sizeof line, stream)) return {};
  return {line, std::strcspn(line, "\r\n")};
}

}  // namespace

double monotonicSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::uint64_t entropy() { return std::random_device()(); }

bool isPacked() {
  static const bool packed = isFile(joinPath(programFolder(), "packed.txt"));
  return packed;
}

std::optional<Result<std::string>> askSecondProcess(std::string_view question) {
  std::vector<std::string> arguments = commandLine();
  if (arguments.empty() || programFile().empty()) return std::nullopt;
  arguments.front() = programFile();

  Result<ScratchFile> file = ScratchFile::beside(joinPath(temporaryFolder(), "gesso"));
  if (!file) return file.error();
  if (const Result<void> written = file->writeAt(0, asBytes('?' + std::string(question))); !written)
    return written.error();
  const auto child = ChildProcess::start(arguments, {std::string(questionVariable) + '=' + file->path()});
  if (!child) return child.error();
  // Whatever else it prints is the game's own affair, as long as it answers.
  const Result<void> finished = (*child)->finish();
  const auto answer = readFile(file->path(), maxMessageBytes);
  if (answer && asText(*answer).starts_with('!')) return std::string(asText(*answer).substr(1));
  return Error{"a second process gave no answer" + (finished ? "" : ": " + finished.error().message)};
}

std::optional<std::string> questionFromFirstProcess() {
  const std::string path = environmentVariable(questionVariable);
  if (path.empty()) return std::nullopt;
  const auto bytes = readFile(path, maxMessageBytes);
  return std::string(bytes && !bytes->empty() ? asText(*bytes).substr(1) : "");
}

void answerFirstProcess(std::string_view answer) {
  // In place, since Windows does not let a file be replaced while the first process has it open.
  std::FILE* const stream = openStream(environmentVariable(questionVariable), OpenMode::Write);
  const bool written = stream && std::fputc('!', stream) >= 0 &&
                       std::fwrite(answer.data(), 1, answer.size(), stream) == answer.size() &&
                       std::fclose(stream) == 0;
  std::_Exit(written ? 0 : 1);
}

Result<void> ChildProcess::finish() {
  const std::string ending = waitForEnd();
  if (interrupted()) return Error{"interrupted"};
  if (const std::string said = firstLine(output_); !said.empty()) return Error{name_ + " failed: " + said};
  if (!ending.empty()) return Error{name_ + ' ' + ending};
  if (inputRefused_) return Error{name_ + " stopped reading its input"};
  return {};
}

}  // namespace gesso::os
