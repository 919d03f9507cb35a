#include "decoder/kbest.hh"

#include <algorithm>

namespace redraft {
namespace {

constexpr uint64_t kBase = 0x9e3779b97f4a7c15;

// The edge made first wins a tie.
bool Worse(const KBest::Item& a, const KBest::Item& b) {
  return a.score != b.score ? a.score < b.score : a.edge > b.edge;
}

}  // namespace

const KBest::Item* KBest::Get(NodeId node, int rank) {
  auto [entry, is_new] = lists_.try_emplace(node);
  List& list = entry->second;
  if (is_new) {
    for (int32_t e = forest_.nodes[node].first_edge; e != kNoId; e = forest_.edges[e].next)
      list.heap.push_back({&forest_.edges[e], {}, forest_.edges[e].score});
    std::ranges::make_heap(list.heap, Worse);
    if (list.heap.empty()) list.found.push_back({nullptr, {}, 0});
  }

  while (std::ssize(list.found) <= rank) {
    if (list.unexpanded) PushSuccessors(*std::exchange(list.unexpanded, std::nullopt), list);
    if (list.heap.empty()) return nullptr;
    std::ranges::pop_heap(list.heap, Worse);
    Item item = list.heap.back();
    list.heap.pop_back();
    HashWords(item);
    list.unexpanded = item;
    if (std::ranges::find(list.found, item.hash, &Item::hash) == list.found.end())
      list.found.push_back(item);
  }
  return &list.found[rank];
}

void KBest::PushSuccessors(const Item& item, List& list) {
  for (int k = item.axis; k < item.edge->arity; ++k) {
    const NodeId tail = item.edge->tails[k];
    const float before = Get(tail, item.ranks[k])->score;
    const Item* after = Get(tail, item.ranks[k] + 1);
    if (!after) continue;
    Item& next = list.heap.emplace_back(item);
    next.axis = k;
    next.ranks[k] += 1;
    next.score += after->score - before;
    std::ranges::push_heap(list.heap, Worse);
  }
}

void KBest::HashWords(Item& item) {
  item.hash = 0, item.shift = 1;
  for (Word symbol : item.edge->rule->target) {
    uint64_t hash = Hash(kEmptyHash, symbol), shift = kBase;
    if (symbol < 0) {
      const Item* tail = Get(item.edge->tails[kGap - symbol], item.ranks[kGap - symbol]);
      hash = tail->hash, shift = tail->shift;
    }
    item.hash = item.hash * shift + hash;
    item.shift *= shift;
  }
}

}  // namespace redraft
