/* A Tux module. `tux -d NAME -l` lists its cases. */
#include <stdio.h>
#include <stdlib.h>

#include "tux.h"

TUX_MODULE

static const TuxShellInfo *shell;

static uint32_t reads_back(uint32_t message, void *parameter, const TuxEntry *entry) {
  (void)entry;
  if (message != TPM_EXECUTE) return 0;
  /* The seed is new in each run, unless -r gives one. */
  unsigned long seed = ((const TuxExecute *)parameter)->seed;
  char text[32];
  snprintf(text, sizeof text, "%lu", seed);
  if (strtoul(text, NULL, 10) == seed) return TPR_PASS;
  shell->log(LOG_FAIL, "the text was read as another number");
  return TPR_FAIL;
}

/* Give each case an ID of its own, and keep it: -x and suites choose cases by their IDs. */
static const TuxEntry table[] = {
    /* description, depth, user data, ID, procedure */
    {"Numbers", 0, 0, 0, NULL},
    {"A number reads back from its text", 1, 0, 1, reads_back},
    {NULL, 0, 0, 0, NULL},
};

/* Is told how the run goes. Set up and clean up here. */
uint32_t ShellProc(uint32_t message, void *parameter) {
  switch (message) {
  case SPM_SHELL_INFO:
    shell = parameter;
    return SPR_HANDLED;
  case SPM_REGISTER:
    ((TuxRegister *)parameter)->table = table;
    return SPR_HANDLED;
  default:
    return SPR_NOT_HANDLED;
  }
}
