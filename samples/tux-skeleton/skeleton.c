/* A Tux module to start from:
 *   tux --header >tux.h && cc -shared -fPIC -I. skeleton.c -o libskeleton.so */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tux.h"

TUX_MODULE

static const TuxShellInfo *shell;

static uint32_t reads_back(uint32_t message, void *parameter, const TuxEntry *entry) {
  if (message == TPM_QUERY_THREAD_COUNT) *(uint32_t *)parameter = entry->id == 12 ? 4 : 0;
  if (message != TPM_EXECUTE) return 0;
  unsigned long seed = ((const TuxExecute *)parameter)->seed;
  char text[32];
  snprintf(text, sizeof text, entry->user_data == 16 ? "%lx" : "%lu", seed);
  shell->log(LOG_DETAIL, text);
  if (strtoul(text, NULL, (int)entry->user_data) == seed) return TPR_PASS;
  shell->log(LOG_FAIL, "the text was read as another number");
  return TPR_FAIL;
}

static uint32_t reads_file(uint32_t message, void *parameter, const TuxEntry *entry) {
  (void)parameter, (void)entry;
  if (message != TPM_EXECUTE) return 0;
  shell->begin_level(shell->parameters);
  FILE *file = fopen(shell->parameters, "rb");
  uint32_t result = file && fclose(file) == 0 ? TPR_PASS : TPR_FAIL;
  if (result == TPR_FAIL) shell->log(LOG_FAIL, strerror(errno));
  shell->end_level();
  return result;
}

static const TuxEntry table[] = {
    /* description, depth, user data, ID, procedure */
    {"Numbers", 0, 0, 0, NULL},
    {"Decimal text reads back", 1, 10, 10, reads_back},
    {"Hexadecimal text reads back", 1, 16, 11, reads_back},
    {"The same on four threads", 1, 10, 12, reads_back},
    {"The file of -c can be read", 0, 0, 20, reads_file},
    {NULL, 0, 0, 0, NULL},
};

uint32_t ShellProc(uint32_t message, void *parameter) {
  switch (message) {
  case SPM_SHELL_INFO:
    shell = parameter;
    return SPR_HANDLED;
  case SPM_REGISTER:
    ((TuxRegister *)parameter)->table = table;
    return SPR_HANDLED;
  case SPM_BEGIN_TEST:
    if (((const TuxTest *)parameter)->entry->id != 20 || *shell->parameters) return SPR_HANDLED;
    shell->log(LOG_SKIP, "-c names no file");
    return SPR_SKIP;
  default:
    return SPR_NOT_HANDLED;
  }
}
