#include "native/bindings.hh"

#include "neural/runtime/decoder.hh"
#include "neural/runtime/encoder.hh"

namespace redraft::neural {
namespace {

using NamedArrays = std::map<std::string, Array<uint8_t>>;

// The model reads the arrays in place, so it keeps the dictionary that holds them alive.
template <class Model>
nb::class_<Model> BindModel(nb::module_& module, const char* name) {
  const auto make = [](Model* self, const NamedArrays& given) {
    Weights::Arrays arrays;
    for (const auto& [name, array] : given) arrays[name] = std::as_bytes(View(array));
    new (self) Model(Weights(arrays));
  };
  return nb::class_<Model>(module, name)
      .def("__init__", make, "arrays"_a.noconvert(), nb::keep_alive<1, 2>());
}

template <class T>
nb::bytes Bytes(const std::vector<T>& values) {
  return nb::bytes(values.data(), values.size() * sizeof(T));
}

}  // namespace

void BindRuntime(nb::module_& module) {
  module.def("supported_kernels", [] {
    std::vector<std::string> names;
    for (const Kernels* each : SupportedKernels()) names.push_back(each->name);
    return names;
  });
  module.def("use_kernels", UseKernels);

  nb::enum_<Activation>(module, "Activation")
      .value("RELU", Activation::kRelu)
      .value("GELU", Activation::kGelu)
      .value("TANH_GELU", Activation::kTanhGelu)
      .value("SWISH", Activation::kSwish);

  module.attr("PANEL") = kPanel;
  module.def("pack", [](nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu> rows) {
    Packed packed(static_cast<int>(rows.shape(0)), static_cast<int>(rows.shape(1)));
    for (int n = 0; n < packed.outputs; ++n) packed.Set(n, &rows(n, 0));
    return std::tuple(Bytes(packed.weights), Bytes(packed.scales), Bytes(packed.sums));
  });

  nb::class_<Matrix>(module, "Matrix")
      .def(
          "array",
          [](const Matrix& self) {
            return nb::ndarray<nb::numpy, const float, nb::ndim<2>>(
                self[0], {static_cast<size_t>(self.rows()), static_cast<size_t>(self.columns())},
                nb::handle(), {static_cast<int64_t>(self.stride()), 1});
          },
          nb::rv_policy::reference_internal);

  BindModel<Encoder>(module, "Encoder")
      .def("encode", nb::overload_cast<const Tokens&>(&Encoder::Encode, nb::const_), WithoutGil())
      .def("encode_at",
           nb::overload_cast<const Tokens&, const std::vector<int>&>(&Encoder::Encode, nb::const_),
           WithoutGil());
  BindModel<Decoder>(module, "Decoder");

  // It is no `Exception`, which the engine would take for a failure of the model and work around.
  nb::exception<Stopped>(module, "Stopped", PyExc_BaseException);
  nb::class_<Crew>(module, "Crew")
      .def(nb::init<int, bool>(), "cores"_a, "is_bulk"_a)
      .def("join", &Crew::Join, WithoutGil())
      .def("leave", &Crew::Leave)
      .def_static("current", &Crew::Current, nb::rv_policy::reference)
      .def("set_paused", &Crew::SetPaused)
      .def("stop", &Crew::Stop)
      .def("counts", [](Crew& self) {
        const Crew::Counts counts = self.counts();
        return std::pair(counts.passes, counts.tasks);
      });
}

}  // namespace redraft::neural
