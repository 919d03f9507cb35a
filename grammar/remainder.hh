// The grammar of what is left to say once a translator has typed the start of a sentence.
//
// Every rule stays, less the target words that the prefix has dealt with. So a rule that the
// prefix ends in, or one that moves a verb to the end, still shapes what comes next.
#pragma once

#include <vector>

#include "grammar/grammar.hh"

namespace redraft {

// `covered` says which source words the prefix translates. Words up to `last_class` are class
// tokens, which may be neither lost nor doubled. The result points into `grammar`.
Grammar Remainder(const Grammar& grammar, Words prefix, const std::vector<bool>& covered,
                  Word last_class);

}  // namespace redraft
