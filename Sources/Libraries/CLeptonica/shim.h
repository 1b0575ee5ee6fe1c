#include <allheaders.h>

// From release 1.83 on, its structures are in a header of their own. With that, Swift sees the same types in all.
#if __has_include(<pix_internal.h>)
#include <pix_internal.h>
#endif
