#include "system/native/job.hpp"

#include "system/windows/spawn.hpp"

#include <cstdio>
#include <system_error>

namespace gesso::os {

Result<std::unique_ptr<Job>> Job::start(const JobOptions& options) {
  const auto failure = [&](DWORD code) {
    return Error{"cannot run " + options.arguments.front() + ": " +
                 std::system_category().message(static_cast<int>(code))};
  };
  STARTUPINFOW startup{};
  if (!options.log.empty()) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const HANDLE log = CreateFileW(systemPath(options.log).c_str(), GENERIC_WRITE,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited, CREATE_ALWAYS,
                                   FILE_ATTRIBUTE_NORMAL, nullptr);
    if (log == INVALID_HANDLE_VALUE) return failure(GetLastError());
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput = startup.hStdError = log;
  }
  // A crash would otherwise wait behind a box. Programs inherit this.
  SetErrorMode(GetErrorMode() | SEM_NOGPFAULTERRORBOX);
  // It must be in its job object before it can start anything.
  PROCESS_INFORMATION started{};
  const DWORD code =
      spawn(started, options.program.empty() ? options.arguments.front() : options.program, options.arguments,
            options.variables, startup, CREATE_SUSPENDED | (options.log.empty() ? 0 : CREATE_NEW_PROCESS_GROUP));
  if (startup.hStdOutput) CloseHandle(startup.hStdOutput);
  if (code != 0) return failure(code);

  const HANDLE group = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(group, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(group, started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  std::unique_ptr<Job> job(new Job);
  job->id_ = HandleToLong(started.hProcess);
  job->group_ = HandleToLong(group);
  return job;
}

const std::optional<Job::Ending>& Job::ending() {
  constexpr DWORD firstException = 0x80000000;
  DWORD status = 0;
  if (ending_ || WaitForSingleObject(LongToHandle(id_), 0) != WAIT_OBJECT_0) return ending_;
  GetExitCodeProcess(LongToHandle(id_), &status);
  char crash[32];
  std::snprintf(crash, sizeof crash, "exception 0x%08lX", status);
  ending_ = status >= firstException ? Ending{-1, crash} : Ending{static_cast<int>(status)};
  return ending_;
}

Job::~Job() {
  CloseHandle(LongToHandle(group_));
  TerminateProcess(LongToHandle(id_), 1);
  WaitForSingleObject(LongToHandle(id_), INFINITE);
  CloseHandle(LongToHandle(id_));
}

}  // namespace gesso::os
