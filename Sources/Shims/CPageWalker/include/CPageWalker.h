// Reports what poppler would draw on a page. Its OutputDev is a C++ class that Swift cannot subclass.
// Coordinates are points from the top left of the page as displayed.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  double x, y;
  double advanceX, advanceY;
  /// One em along the baseline, and one em upward.
  double alongX, alongY, upX, upY;
  const uint32_t *unicode;
  int unicodeCount;
  /// Its number in its font.
  uint32_t code;
  /// 0xRRGGBB.
  uint32_t color;
  /// Rises with each text object and each new text matrix.
  int textObject;
  /// The font's object number.
  int font;
  /// As in `BoltShape`.
  int clip;
  const char *fontName;
  bool isType3, isEmbedded, isInvisible;
} BoltGlyph;

typedef enum __attribute__((enum_extensibility(closed))) {
  BoltPaintStroke,
  BoltPaintFill,
  BoltPaintImage,
  BoltPaintClip
} BoltPaint;

typedef struct {
  double x, y;
  bool startsSubpath, isControl;
} BoltVertex;

typedef struct {
  BoltPaint paint;
  const BoltVertex *vertices;
  int vertexCount;
  uint32_t color;
  double lineWidth;
  double opacity;
  /// Of all the dashes and gaps in the pattern.
  double dashLength;
  /// The clip in force: 0 for none, else the count of clip shapes reported up to and including it.
  int clip;
  /// For a small image, if the visitor wants it: a hash of its samples.
  uint32_t imageHash;
} BoltShape;

typedef struct {
  void *context;
  /// Images of up to so many pixels are decoded and hashed.
  int mostHashedPixels;
  void (*glyph)(void *context, const BoltGlyph *);
  void (*shape)(void *context, const BoltShape *);
  void (*message)(void *context, const char *);
} BoltPageVisitor;

/// Walks the first page of a PDF held in memory. False if poppler cannot open it.
bool bolt_walk_page(const char *bytes, size_t count, double scale, const BoltPageVisitor *visitor);

typedef struct {
  size_t consumed, produced;
} BoltDecoding;

/// Runs poppler's decoders for a stream's `dictionary`, in PDF syntax, until they end or have produced `most` bytes.
BoltDecoding bolt_try_decoding(const char *dictionary, const char *data, size_t count, size_t most);

/// Is given a Cairo context whose path is to be stroked. False leaves that to Cairo.
typedef bool (*BoltStrokeHook)(void *context);
/// For this thread. Null removes it.
void bolt_set_stroke_hook(BoltStrokeHook hook);

#ifdef __cplusplus
}
#endif
