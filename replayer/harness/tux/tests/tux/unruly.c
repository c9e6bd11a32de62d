/* A Tux module whose cases do things to their process. Case 1 passes, and case 20 fails. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tux.h"

TUX_MODULE

static const TuxShellInfo *shell;
static int crashes_at_unload;

__attribute__((destructor)) static void unload(void) {
  if (crashes_at_unload) abort();
}

static uint32_t act(uint32_t message, void *parameter, const TuxEntry *entry) {
  if (message != TPM_EXECUTE) return 0;
  int status;
  switch (entry->id) {
  case 2: if (fork()) wait(NULL); break;
  case 3: if (fork()) wait(NULL); else exit(0); break;
  case 4: freopen("out.txt", "w", stdout); puts("captured"); break;
  case 5: close(1); close(2); break;
  case 6: return getchar() == EOF ? TPR_PASS : TPR_FAIL;
  case 7: return chdir("/") ? TPR_FAIL : TPR_PASS;
  case 8: for (int descriptor = 0; descriptor < 1024; descriptor++) close(descriptor); break;
  case 9: exit(0);
  case 10: _exit(0);
  case 11: atexit(abort); break;
  case 12:
    puts(getenv("DACAPO_SECRET_KEY"));
    shell->log(LOG_FAIL, getenv("DACAPO_SECRET_KEY"));
    return TPR_FAIL;
  case 13: _Exit(256);
  case 14: quick_exit(0);
  case 15: if (!fork()) _exit(0); wait(&status); return status ? TPR_FAIL : TPR_PASS;
  case 16: return TPR_SKIP;
  case 17: execlp("true", "true", NULL); break;
  case 18: daemon(1, 1); break;
  case 19: crashes_at_unload = 1; break;
  case 20: shell->log(LOG_FAIL, "it is broken"); return TPR_FAIL;
  case 21: return access("skip", F_OK) ? TPR_FAIL : TPR_SKIP;
  }
  return TPR_PASS;
}

static const TuxEntry table[] = {
    {"Passes", 0, 0, 1, act},
    {"Forks a child that returns", 0, 0, 2, act},
    {"Forks a child that exits", 0, 0, 3, act},
    {"Redirects its output", 0, 0, 4, act},
    {"Closes its output", 0, 0, 5, act},
    {"Reads its input", 0, 0, 6, act},
    {"Changes folder", 0, 0, 7, act},
    {"Closes everything", 0, 0, 8, act},
    {"Exits", 0, 0, 9, act},
    {"Exits at once", 0, 0, 10, act},
    {"Crashes at exit", 0, 0, 11, act},
    {"Tells a secret", 0, 0, 12, act},
    {"Exits with too much", 0, 0, 13, act},
    {"Exits quickly", 0, 0, 14, act},
    {"Forks a child that succeeds", 0, 0, 15, act},
    {"Skips", 0, 0, 16, act},
    {"Becomes another program", 0, 0, 17, act},
    {"Becomes a daemon", 0, 0, 18, act},
    {"Crashes in a destructor", 0, 0, 19, act},
    {"Fails", 0, 0, 20, act},
    {"Fails or skips", 0, 0, 21, act},
    {NULL, 0, 0, 0, NULL},
};

uint32_t ShellProc(uint32_t message, void *parameter) {
  if (message == SPM_SHELL_INFO) shell = parameter;
  if (message == SPM_REGISTER) ((TuxRegister *)parameter)->table = table;
  return SPR_HANDLED;
}
