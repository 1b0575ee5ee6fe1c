// Linux calls that Swift's Glibc module does not import.
#pragma once
#include <stdbool.h>
#include <sys/types.h>

/// Starts a program with the three descriptors as its standard streams and no others. Returns 0 or an errno.
int bolt_spawn(pid_t *pid, const char *program, char *const arguments[], char *const environment[], int input,
               int output, int errors);
int bolt_pipe(int ends[2]);
void bolt_die_with_parent(void);
void bolt_raise_file_limit(void);
int bolt_usable_cores(void);
int bolt_terminal_columns(int descriptor);
/// Keeps freed memory for reuse, since mapping page-sized buffers afresh costs more than filling them.
void bolt_keep_freed_memory(void);
/// snprintf is variadic.
int bolt_format_fixed(char *buffer, size_t size, double value, int decimals);

/// Whether the path lies on a local file system on which a folder's date changes with the names in it.
bool bolt_keeps_folder_dates(const char *path);
