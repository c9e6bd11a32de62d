/* The interface between dacapo's tux and a module of tests. `tux --header` prints this file.
 *
 * A module is a shared library that says TUX_MODULE once, and defines ShellProc. Texts are UTF-8. */
#ifndef DACAPO_TUX_H
#define DACAPO_TUX_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef _WIN32
#define TUX_EXPORT __declspec(dllexport)
#else
#define TUX_EXPORT __attribute__((visibility("default")))
#endif

#ifndef TUX_INTERFACE
#define TUX_INTERFACE 1
#endif
#define TUX_MODULE uint32_t TuxInterface(void) { return TUX_INTERFACE; }

/* ShellProc's messages, each with what its parameter points to. Answer any other with SPR_NOT_HANDLED. */
enum {
  SPM_LOAD_DLL = 1,
  SPM_UNLOAD_DLL = 2,
  SPM_SHELL_INFO = 3, /* TuxShellInfo, which lasts until SPM_UNLOAD_DLL */
  SPM_REGISTER = 4,   /* TuxRegister, to fill in */
  SPM_START_SCRIPT = 5,
  SPM_STOP_SCRIPT = 6,
  SPM_BEGIN_GROUP = 7,
  SPM_END_GROUP = 8,
  SPM_BEGIN_TEST = 9, /* TuxTest */
  SPM_END_TEST = 10,  /* TuxTest */
  SPM_EXCEPTION = 11  /* TuxTest */
};
enum { SPR_NOT_HANDLED = 0, SPR_HANDLED = 1, SPR_SKIP = 2, SPR_FAIL = 3 };

/* A test procedure's messages, and its answers. */
enum {
  TPM_EXECUTE = 101,           /* TuxExecute; the answer is the result */
  TPM_QUERY_THREAD_COUNT = 102 /* uint32_t, to set; the answer is not read */
};
enum { TPR_SKIP = 2, TPR_PASS = 3, TPR_FAIL = 4, TPR_ABORT = 5 };

/* The usual verbosities, of 0 to 15. */
enum { LOG_EXCEPTION = 0, LOG_FAIL = 2, LOG_ABORT = 4, LOG_SKIP = 6, LOG_PASS = 10, LOG_DETAIL = 12, LOG_COMMENT = 14 };

/* A row of the function table. A row with no description ends the table. */
typedef struct TuxEntry {
  const char *description;
  uint32_t depth; /* 0 at the top; n belongs to the last group of depth n - 1 */
  uintptr_t user_data;
  uint32_t id;
  uint32_t (*test_proc)(uint32_t message, void *parameter, const struct TuxEntry *entry); /* NULL for a group */
} TuxEntry;

typedef struct TuxShellInfo {
  const char *parameters; /* of -c */
  uint32_t device_index;  /* of DDLX's -i, or 0 */
  /* The log. Any thread may call these. */
  void (*log)(uint32_t verbosity, const char *text);
  void (*begin_level)(const char *text);
  void (*end_level)(void);
} TuxShellInfo;

typedef struct TuxRegister {
  const TuxEntry *table; /* must last until SPM_UNLOAD_DLL */
} TuxRegister;

typedef struct TuxTest {
  const TuxEntry *entry;
  uint32_t seed;
  uint32_t thread_count;
  uint32_t result; /* 0 before the case has run */
} TuxTest;

typedef struct TuxExecute {
  uint32_t seed;
  uint32_t thread_number; /* from 1, or 0 on the main thread */
  uint32_t thread_count;
  uint32_t exception; /* set it if the procedure has caught one: the case is aborted, and ShellProc is told */
} TuxExecute;

TUX_EXPORT uint32_t TuxInterface(void);
TUX_EXPORT uint32_t ShellProc(uint32_t message, void *parameter);

#ifdef __cplusplus
}
#endif
#endif
