#include "CPageWalker.h"
#include "NullObject.h"

#include <poppler/Error.h>
#include <poppler/GfxFont.h>
#include <poppler/GfxState.h>
#include <poppler/GlobalParams.h>
#include <poppler/OutputDev.h>
#include <poppler/PDFDoc.h>
#include <poppler/Stream.h>

#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace {

constexpr double pointsPerInch = 72;
// Kinds of shading (ISO 32000, 8.7.4.5).
constexpr int axialShading = 2, radialShading = 3;
// The two low bits of a text rendering mode say how glyphs are painted (ISO 32000, 9.3.6).
constexpr int paintingBits = 3, neitherFilledNorStroked = 3;

// Global, since poppler's error callback takes no context.
const BoltPageVisitor *listener = nullptr;

void report(ErrorCategory, Goffset, const char *message) {
  if (listener) listener->message(listener->context, message);
}

// 0xRRGGBB.
uint32_t packed(const GfxRGB &rgb) { return colToByte(rgb.r) << 16 | colToByte(rgb.g) << 8 | colToByte(rgb.b); }

// The templates below cover signatures that differ between poppler releases.
template <class State> double dashLength(State *state) {
  double start, total = 0;
  if constexpr (requires { state->getLineDash(&start); }) {
    for (double part : state->getLineDash(&start)) total += part;
  } else {
    double *parts;
    int count;
    state->getLineDash(&parts, &count, &start);
    for (double part : std::span(parts, count)) total += part;
  }
  return total;
}

template <class Document, class Source> std::unique_ptr<Document> open(std::unique_ptr<Source> source) {
  if constexpr (std::is_constructible_v<Document, Source *>) {
    return std::make_unique<Document>(source.release());
  } else {
    return std::make_unique<Document>(std::move(source));
  }
}

template <class> struct MatrixOf;
template <class Matrix, class... Rest>
struct MatrixOf<bool (OutputDev::*)(GfxState *, Gfx *, Catalog *, GfxTilingPattern *, Matrix, Rest...)> {
  using Type = Matrix;
};
using PatternMatrix = MatrixOf<decltype(&OutputDev::tilingPatternFill)>::Type;

class Walker final : public OutputDev {
public:
  bool upsideDown() override { return true; }
  bool useDrawChar() override { return true; }
  bool interpretType3Chars() override { return false; }
  bool useTilingPatternFill() override { return true; }
  bool useShadedFills(int type) override { return type == axialShading || type == radialShading; }

  void saveState(GfxState *) override { savedClips.push_back(currentClip); }
  void restoreState(GfxState *) override {
    if (savedClips.empty()) return;
    currentClip = savedClips.back();
    savedClips.pop_back();
  }
  void beginTextObject(GfxState *) override { textObject++; }
  void updateTextMat(GfxState *) override { textObject++; }

  void stroke(GfxState *state) override { path(state, BoltPaintStroke); }
  void fill(GfxState *state) override { path(state, BoltPaintFill); }
  void eoFill(GfxState *state) override { path(state, BoltPaintFill); }
  void eoClip(GfxState *state) override { clip(state); }
  void clip(GfxState *state) override {
    path(state, BoltPaintClip);
    currentClip = ++clipCount;
  }

  // Patterns and gradients hold no labels, so they are reported as the area they cover, without being run.
  bool tilingPatternFill(GfxState *state, Gfx *, Catalog *, GfxTilingPattern *, PatternMatrix, int, int, int, int,
                         double, double) override {
    return clipArea(state);
  }
  bool axialShadedFill(GfxState *state, GfxAxialShading *, double, double) override { return clipArea(state); }
  bool radialShadedFill(GfxState *state, GfxRadialShading *, double, double) override { return clipArea(state); }

  // The base class reads past inline data.
  void drawImage(GfxState *state, Object *ref, Stream *data, int width, int height, GfxImageColorMap *colors,
                 bool interpolate, const int *mask, bool isInline) override {
    image(state, isInline ? 0 : hash(data, width, height));
    OutputDev::drawImage(state, ref, data, width, height, colors, interpolate, mask, isInline);
  }
  void drawImageMask(GfxState *state, Object *ref, Stream *data, int width, int height, bool invert, bool interpolate,
                     bool isInline) override {
    GfxRGB paint = {};
    state->getFillRGB(&paint);
    image(state, isInline ? 0 : hash(data, width, height) + packed(paint));
    OutputDev::drawImageMask(state, ref, data, width, height, invert, interpolate, isInline);
  }
  // An icon's shape may be all in its mask.
  void drawMaskedImage(GfxState *state, Object *, Stream *data, int width, int height, GfxImageColorMap *, bool,
                       Stream *mask, int maskWidth, int maskHeight, bool, bool) override {
    image(state, hash(data, width, height) + hash(mask, maskWidth, maskHeight));
  }
  void drawSoftMaskedImage(GfxState *state, Object *, Stream *data, int width, int height, GfxImageColorMap *, bool,
                           Stream *mask, int maskWidth, int maskHeight, GfxImageColorMap *, bool) override {
    image(state, hash(data, width, height) + hash(mask, maskWidth, maskHeight));
  }

  void drawChar(GfxState *state, double x, double y, double dx, double dy, double, double, CharCode code, int,
                const Unicode *unicode, int count) override {
    const auto &font = state->getFont();
    if (!font) return;
    BoltGlyph glyph = {};
    state->transform(x, y, &glyph.x, &glyph.y);
    state->transformDelta(dx, dy, &glyph.advanceX, &glyph.advanceY);
    textStep(state, state->getFontSize() * state->getHorizScaling(), 0, &glyph.alongX, &glyph.alongY);
    textStep(state, 0, state->getFontSize(), &glyph.upX, &glyph.upY);
    GfxRGB rgb;
    state->getFillRGB(&rgb);
    Ref file;
    glyph.unicode = unicode;
    glyph.unicodeCount = unicode ? count : 0;
    glyph.code = code;
    glyph.color = packed(rgb);
    glyph.textObject = textObject;
    glyph.font = font->getID()->num;
    glyph.clip = currentClip;
    glyph.fontName = font->getName() ? font->getName()->c_str() : "";
    glyph.isType3 = font->getType() == fontType3;
    glyph.isEmbedded = glyph.isType3 || font->getEmbeddedFontID(&file);
    glyph.isInvisible = (state->getRender() & paintingBits) == neitherFilledNorStroked;
    listener->glyph(listener->context, &glyph);
  }

private:
  std::vector<BoltVertex> vertices;
  std::vector<int> savedClips;
  int currentClip = 0;
  int clipCount = 0;
  int textObject = 0;

  // A step in text space, as a step on the displayed page.
  static void textStep(GfxState *state, double along, double up, double *dx, double *dy) {
    double userX, userY;
    state->textTransformDelta(along, up, &userX, &userY);
    state->transformDelta(userX, userY, dx, dy);
  }

  void add(GfxState *state, double x, double y, bool starts, bool isControl) {
    state->transform(x, y, &x, &y);
    vertices.push_back({x, y, starts, isControl});
  }

  void path(GfxState *state, BoltPaint paint) {
    const GfxPath *whole = state->getPath();
    for (int i = 0; i < whole->getNumSubpaths(); i++) {
      const GfxSubpath *part = whole->getSubpath(i);
      for (int j = 0; j < part->getNumPoints(); j++)
        add(state, part->getX(j), part->getY(j), j == 0, part->getCurve(j));
    }
    send(state, paint);
  }

  // FNV-1a, of no more than an image of that size can hold.
  static uint32_t hash(Stream *data, int width, int height) {
    if (double(width) * height > listener->mostHashedPixels) return 0;
    const int mostBytesOfPixel = 8;
    uint32_t sum = 2166136261U;
    (void)data->reset();
    for (int left = width * height * mostBytesOfPixel, byte = 0; left > 0 && (byte = data->getChar()) != EOF; left--)
      sum = (sum ^ uint32_t(byte)) * 16777619U;
    data->close();
    return sum;
  }

  // An image fills the unit square.
  void image(GfxState *state, uint32_t imageHash) {
    add(state, 0, 0, true, false);
    add(state, 1, 0, false, false);
    add(state, 1, 1, false, false);
    add(state, 0, 1, false, false);
    send(state, BoltPaintImage, imageHash);
  }

  bool clipArea(GfxState *state) {
    double x0, y0, x1, y1;
    state->getClipBBox(&x0, &y0, &x1, &y1);
    vertices = {{x0, y0, true, false}, {x1, y0, false, false}, {x1, y1, false, false}, {x0, y1, false, false}};
    send(state, BoltPaintFill);
    return true;
  }

  void send(GfxState *state, BoltPaint paint, uint32_t imageHash = 0) {
    BoltShape shape = {};
    shape.imageHash = imageHash;
    shape.paint = paint;
    shape.vertices = vertices.data();
    shape.vertexCount = int(vertices.size());
    shape.opacity = 1;
    shape.clip = currentClip;
    GfxRGB rgb = {};
    if (paint == BoltPaintStroke) {
      state->getStrokeRGB(&rgb);
      shape.lineWidth = state->getTransformedLineWidth();
      shape.opacity = state->getStrokeOpacity();
      shape.dashLength = state->transformWidth(dashLength(state));
    } else if (paint == BoltPaintFill) {
      state->getFillRGB(&rgb);
      shape.opacity = state->getFillOpacity();
    }
    shape.color = packed(rgb);
    listener->shape(listener->context, &shape);
    vertices.clear();
  }
};

} // namespace

bool bolt_walk_page(const char *bytes, size_t count, double scale, const BoltPageVisitor *visitor) {
  // Never freed: poppler rebuilds its tables whenever the last user of them goes.
  [[maybe_unused]] static auto *tables = new GlobalParamsIniter(report);
  auto document = open<PDFDoc>(std::make_unique<MemStream>(bytes, 0, count, nullObject<Object>()));
  if (!document->isOk() || document->getNumPages() < 1 || !document->getPage(1)) return false;
  listener = visitor;
  Walker walker;
  const double dpi = pointsPerInch * scale;
  document->displayPage(&walker, /*page=*/1, dpi, dpi, /*rotate=*/0, /*useMediaBox=*/false, /*crop=*/true,
                        /*printing=*/false);
  listener = nullptr;
  return true;
}
