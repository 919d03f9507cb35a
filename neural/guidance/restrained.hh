// Another steering, but for the places where the model decides alone or must avoid a token.
#pragma once

#include <map>
#include <set>

#include "neural/serving/search.hh"

namespace redraft::neural {

class Restrained : public Steering {
 public:
  // `barred` has tokens that must not follow some paths, and those that are `banned` follow none.
  Restrained(Steering& steering, std::set<Tokens> muted, std::map<Tokens, Tokens> barred,
             Tokens banned)
      : steering_(steering),
        muted_(std::move(muted)),
        barred_(std::move(barred)),
        banned_(std::move(banned)) {}

  std::vector<Scored> Choices(const Tokens& path, const Node& node) override {
    std::vector<Scored> choices = IsMuted(path) ? node.likeliest() : steering_.Choices(path, node);
    Tokens avoided = barred_.contains(path) ? barred_[path] : Tokens();
    avoided.insert(avoided.end(), banned_.begin(), banned_.end());
    for (Token token : avoided)
      std::erase_if(choices, [&](Scored it) { return it.token == token; });
    if (!avoided.empty()) Normalise(choices);
    return choices;
  }

  Tokens Guess(const Tokens& path) override { return steering_.Guess(path); }

 private:
  // The model has its way for three tokens, which is enough to begin and end most words.
  bool IsMuted(const Tokens& path) const {
    for (size_t back = 0; back < 3 && back <= path.size(); ++back) {
      if (muted_.contains({path.begin(), path.end() - back})) return true;
    }
    return false;
  }

  Steering& steering_;
  std::set<Tokens> muted_;
  std::map<Tokens, Tokens> barred_;
  Tokens banned_;
};

}  // namespace redraft::neural
