#include "CPageWalker.h"
#include "NullObject.h"

#include <poppler/Parser.h>
#include <poppler/Stream.h>

#include <cstring>
#include <memory>
#include <type_traits>

namespace {

// The templates below cover signatures that differ between poppler releases.
template <class Value> Value owning(Stream *stream) {
  if constexpr (std::is_constructible_v<Value, std::unique_ptr<Stream>>) {
    return Value(std::unique_ptr<Stream>(stream));
  } else {
    return Value(stream);
  }
}

template <class Source> Source *filtered(Source *stream, Dict *entries) {
  if constexpr (requires { stream->addFilters(entries); }) {
    return stream->addFilters(entries);
  } else {
    return Source::addFilters(std::unique_ptr<Source>(stream), entries).release();
  }
}

template <class Source> void start(Source *stream) {
  if constexpr (requires { stream->reset(); }) {
    (void)stream->reset();
  } else {
    (void)stream->rewind();
  }
}

} // namespace

BoltDecoding bolt_try_decoding(const char *dictionary, const char *data, size_t count, size_t most) {
  Object source = owning<Object>(new MemStream(dictionary, 0, strlen(dictionary), nullObject<Object>()));
  Object entries = Parser(nullptr, &source, /*allowStreams=*/false).getObj();
  if (!entries.isDict()) return {0, 0};
  Stream *encoded = new MemStream(data, 0, count, entries.copy());
  Object decoded = owning<Object>(filtered(encoded, entries.getDict()));
  start(decoded.getStream());
  size_t produced = 0;
  while (produced < most && decoded.getStream()->getChar() != EOF) produced++;
  return {size_t(encoded->getPos()), produced};
}
