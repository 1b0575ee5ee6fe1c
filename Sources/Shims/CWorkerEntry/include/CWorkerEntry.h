#pragma once

#include <stdbool.h>

/// The argument that turns any program linked with BoltPDF into a worker process.
const char *bolt_worker_argument(void);

/// Whether the running program is linked with it.
bool bolt_is_own_worker(void);
