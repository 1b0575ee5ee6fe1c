#include <expat.h>

// Newer releases deprecate this for a function that older ones lack, and Swift cannot choose between them.
static inline unsigned long bolt_xml_line(XML_Parser parser) { return XML_GetCurrentLineNumber(parser); }
