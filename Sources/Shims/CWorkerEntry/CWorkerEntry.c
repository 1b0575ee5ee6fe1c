// A worker is the running program started again. Catching that before `main` lets any program that links
// BoltKit have workers, with no helper to install and no call to remember.
#include "CWorkerEntry.h"

#include <string.h>
#include <unistd.h>

extern void bolt_serve_jobs(void) __attribute__((weak));

bool bolt_is_own_worker(void) { return bolt_serve_jobs != NULL; }

const char *bolt_worker_argument(void) { return "--bolt-worker"; }

__attribute__((constructor)) static void become_worker_if_asked(int count, char **arguments) {
  if (bolt_is_own_worker() && count == 2 && strcmp(arguments[1], bolt_worker_argument()) == 0) {
    bolt_serve_jobs();
    _exit(0);
  }
}
