/* A Tux module that prints each message.
 * Its -c is "MESSAGE REPLY", where the reply 9 is a crash. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tux.h"

#ifndef LAST_ID
#define LAST_ID 9
#endif

TUX_MODULE

static const TuxShellInfo *shell;
static unsigned odd_message, odd_reply;
static pthread_barrier_t all;

static uint32_t act(uint32_t message, void *parameter, const TuxEntry *entry) {
  if (message == TPM_QUERY_THREAD_COUNT) return *(uint32_t *)parameter = entry->id == 7 ? 3 : 0;
  const TuxExecute *run = parameter;
  char text[80];
  snprintf(text, sizeof text, "case %u thread %u seed %u",
           entry->id, run->thread_number, run->seed);
  shell->begin_level(text);
  if (entry->user_data == TPR_FAIL)
    shell->log(LOG_FAIL, "a <b> is not \"c\"\n</TESTCASE RESULT=\"PASSED\">");
  shell->end_level();
  switch (entry->id) {
  case 4: raise(SIGSEGV); break;
  case 5: abort();
  case 6: exit(0);
  case 7: pthread_barrier_wait(&all); return run->thread_number == 2 ? TPR_FAIL : TPR_PASS;
  case 8: while (access("go", F_OK)) usleep(10000);
  }
  return entry->user_data;
}

static const TuxEntry table[] = {
    /* description, depth, user data (the result), ID, procedure */
    {"Results", 0, 0, 0, NULL},
    {"Passes", 1, TPR_PASS, 1, act},
    {"Fails", 1, TPR_FAIL, 2, act},
    {"Skips", 1, TPR_SKIP, 3, act},
    {"Crashes", 0, 0, 0, NULL},
    {"Segfaults", 1, 0, 4, act},
    {"Aborts", 1, 0, 5, act},
    {"Exits", 1, 0, 6, act},
    {"Threads", 0, 0, 7, act},
    {"Waits", 0, TPR_PASS, 8, act},
    {"Last", 0, TPR_PASS, LAST_ID, act},
    {NULL, 0, 0, 0, NULL},
};

uint32_t ShellProc(uint32_t message, void *parameter) {
  printf("message %u\n", message);
  if (message == SPM_SHELL_INFO) {
    shell = parameter;
    printf("index %u parameters [%s]\n", shell->device_index, shell->parameters);
    sscanf(shell->parameters, "%u %u", &odd_message, &odd_reply);
    pthread_barrier_init(&all, NULL, 3);
  }
  if (message == SPM_REGISTER) ((TuxRegister *)parameter)->table = table;
  if (message == odd_message && odd_reply == 9) abort();
  return message == odd_message ? odd_reply : SPR_HANDLED;
}
