// The extension module's entry point. Its types are declared to Python in _native.pyi.
#include "native/bindings.hh"
#include "native/vocabulary.hh"

NB_MODULE(_native, module) {
  using namespace redraft;
  nb::set_leak_warnings(false);  // A server's objects live until exit.

  nb::class_<Vocabulary>(module, "Vocabulary")
      .def(nb::init<const Vocabulary*>(), "base"_a = nb::none(), nb::keep_alive<1, 2>())
      .def("__len__", &Vocabulary::size)
      .def("find", &Vocabulary::Find)
      .def("encode", &Vocabulary::AddAll)
      // As `encode`, but as the bytes of an array, which spares Python an object for each word.
      .def("pack",
           [](Vocabulary& self, const std::vector<std::string_view>& forms) {
             const std::vector<Word> words = self.AddAll(forms);
             return nb::bytes(words.data(), words.size() * sizeof(Word));
           })
      .def("decode", [](const Vocabulary& self, const std::vector<Word>& words) {
        std::vector<std::string_view> forms;
        for (Word word : words) forms.push_back(self.Form(word));
        return forms;
      });

  BindAlignment(module);
  BindGrammar(module);
  BindDecoder(module);
  neural::BindRuntime(module);
  neural::BindServing(module);
  neural::BindGuidance(module);
}
