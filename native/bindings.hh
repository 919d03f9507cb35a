// What the bindings of each package share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <span>

namespace redraft {

namespace nb = nanobind;
using namespace nb::literals;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// A numpy array, usually memory-mapped. Bind it with noconvert() and keep_alive to hold a view.
template <class T>
using Array = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<const T> View(const Array<T>& array) {
  return {array.data(), array.size()};
}

void BindAlignment(nb::module_& module);
void BindGrammar(nb::module_& module);
void BindDecoder(nb::module_& module);

namespace neural {
void BindRuntime(nb::module_& module);
void BindServing(nb::module_& module);
void BindGuidance(nb::module_& module);
}  // namespace neural

}  // namespace redraft
