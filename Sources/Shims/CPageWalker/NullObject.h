#pragma once
#include <poppler/Object.h>

// Poppler releases spell it differently.
template <class Value> Value nullObject() {
  if constexpr (requires { Value::null(); }) {
    return Value::null();
  } else {
    return Value(objNull);
  }
}
