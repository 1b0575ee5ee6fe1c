// What the modules that also compile to WebAssembly take from the C library: glibc, or else wasi-libc.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
