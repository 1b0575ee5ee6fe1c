// Poppler lets nobody change how it draws with Cairo. The dynamic linker gives it this `cairo_stroke` before Cairo's
// own, which makes a place to do so. Every call goes on to Cairo unless the hook takes it.
#define _GNU_SOURCE
#include "CPageWalker.h"

#include <cairo.h>
#include <dlfcn.h>

static _Thread_local BoltStrokeHook hook;
static void (*cairos_own)(cairo_t *);

__attribute__((constructor(101))) static void find_cairos_own(void) { cairos_own = dlsym(RTLD_NEXT, "cairo_stroke"); }

void bolt_set_stroke_hook(BoltStrokeHook new_hook) { hook = new_hook; }

void cairo_stroke(cairo_t *context) {
  if (!hook || !hook(context)) cairos_own(context);
}
