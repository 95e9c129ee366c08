#include "answers/within/path_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/utf8.h"

namespace otherwords {
namespace {

constexpr std::size_t most_examples = 5;

// Enough to tell whether a word goes on from the prompt.
std::string end_of_prompt(std::span<const TokenId> ids, const Tokenizer& tokenizer) {
  std::string bytes;
  for (const TokenId id : ids.last(std::min<std::size_t>(ids.size(), 4))) {
    const Token token = tokenizer.token(id);
    bytes = token.special ? "" : bytes + token.bytes;
  }
  return bytes;
}

std::string_view ending_of_bytes(std::string_view bytes) {
  return ending_of(decode_lossily(bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 8))));
}

}  // namespace

// Until it has been looked at, one token is taken for a whole word, and a first of several for none.
double PathSearch::Form::usual_rest() const { return weight > 0 ? sum / weight : (ids.size() == 1 ? 1 : 0); }

double PathSearch::Form::doubt() const {
  const double spread =
      weight > 0 ? std::sqrt(std::max((sum_of_squares / weight) - std::pow(usual_rest(), 2), 0.0)) : 0.3;
  return std::max(spread, ids.size() == 1 ? 0.05 : 0.01);
}

PathSearch::PathSearch(Setting setting, std::span<const Answer> answers, const Tokenizer& tokenizer,
                       const TokenSpellings& spellings, WordEndSets& ends)
    : setting_(std::move(setting)),
      tokenizer_(&tokenizer),
      prompt_end_(end_of_prompt(setting_.prompt.ids(), tokenizer)) {
  std::seed_seq seed(setting_.stream.begin(), setting_.stream.end());
  path_random_.seed(seed);
  look_random_.seed(path_random_());
  std::map<TokenId, std::size_t> places;
  for (const Answer& answer : answers) {
    Target& target = targets_.emplace_back(Target{SoughtAnswer(answer)});
    for (SpelledForm& each : target.sought.spell(tokenizer, spellings)) {
      const auto [place, is_new] = places.emplace(each.ids.front(), watched_.size());
      if (is_new) watched_.push_back(each.ids.front());
      if (!each.ending.empty()) end_sets_[each.ending];
      target.forms.push_back({std::move(each), place->second});
    }
  }
  for (auto& [ending, sets] : end_sets_) {
    TokenSet over = *ends.word_ends(ending, "");
    TokenSet sure = *ends.sure_word_ends(ending);
    for (TokenSet* set : {&over, &sure})
      std::ranges::transform(*set, *ends.text_ends(), set->begin(), std::plus());
    for (const char* possessive : {"'s", "’s"})
      if (const std::optional<TokenId> id = spellings.find(possessive)) over[*id] = 1;
    sets = {std::make_shared<TokenSet>(std::move(over)), std::make_shared<TokenSet>(std::move(sure))};
  }
}

int PathSearch::paths_in_a_round() const { return std::clamp(1600 / setting_.tokens, 4, 100); }

std::vector<TokenId> PathSearch::ids_at(int node) const {
  std::vector<TokenId> ids(nodes_[node].depth);
  for (; node > 0; node = nodes_[node].parent) ids[nodes_[node].depth - 1] = nodes_[node].last;
  return ids;
}

Prefix PathSearch::prefix_with(std::span<const TokenId> ids) const {
  std::vector<TokenId> all(setting_.prompt.ids().begin(), setting_.prompt.ids().end());
  all.insert(all.end(), ids.begin(), ids.end());
  return Prefix(std::move(all));
}

PathSearch::Round PathSearch::sample_round(int count, LanguageModel& model, const Monitor& monitor) {
  Round round{.paths = std::vector<Path>(count, Path{.bytes = prompt_end_})};
  std::vector<int> live(count);
  std::iota(live.begin(), live.end(), 0);
  for (int depth = 0; depth < setting_.tokens && !live.empty(); ++depth) {
    std::vector<Draw> draws;
    std::map<int, int> visit_of;
    for (const int index : live) {
      Path& path = round.paths[index];
      const auto [visit, is_new] = visit_of.emplace(path.node, round.visits.size());
      if (is_new) round.visits.push_back({path.node, path.bytes, ending_of_bytes(path.bytes)});
      round.visits[path.visits.emplace_back(visit->second)].paths.push_back(index);
      draws.push_back({prefix_with(path.ids), setting_.sampler, next_uniform(path_random_),
                       std::span(watched_).first(is_new ? watched_.size() : 0)});
    }
    std::vector<DrawnToken> drawn = std::get<DrawsTokens*>(model.generator())->draw(draws, monitor);
    for (std::size_t i = 0; i < live.size(); ++i) {
      Path& path = round.paths[live[i]];
      const Token& token = drawn[i].token;
      if (!drawn[i].watched.empty())
        round.visits[path.visits.back()].first_tokens = std::move(drawn[i].watched);
      const auto [child, is_new] = children_.emplace(std::pair(path.node, token.id), nodes_.size());
      if (is_new)
        nodes_.push_back(
            {path.node, token.id, depth + 1, nodes_[path.node].logprob + drawn[i].sampler_logprob});
      path.node = child->second;
      path.ids.push_back(token.id);
      if (std::ranges::count(model.info().end_of_text, token.id) > 0)
        live[i] = -1;
      else
        path.bytes += token.bytes;
    }
    std::erase(live, -1);
  }
  return round;
}

bool PathSearch::can_start(const Form& form, const Visit& visit) const {
  return nodes_[visit.node].depth + std::ssize(form.ids) <= setting_.tokens &&
         (visit.ending.empty() || form.text.front() == ' ' || ending_of(form.text.substr(0, 1)).empty());
}

// A look ahead is as likely as the error that it could remove is large. There are about so many `looks`.
std::vector<PathSearch::Start> PathSearch::choose_starts(const Target& target, const Round& round,
                                                         double looks) {
  std::vector<Start> starts;
  std::vector<double> sizes;
  std::vector<std::pair<double, std::size_t>> likeliest;
  for (int index = 0; index < std::ssize(round.visits); ++index) {
    const Visit& visit = round.visits[index];
    if (target.sought.is_in(visit.bytes, prompt_end_.size())) continue;
    for (std::size_t i = 0; i < target.forms.size(); ++i) {
      const Form& form = target.forms[i];
      const double first = visit.first_tokens[form.first];
      if (first == 0 || !can_start(form, visit)) continue;
      const bool is_free =
          form.ids.size() == 1 && (form.ending.empty() || nodes_[visit.node].depth + 1 == setting_.tokens);
      const bool is_known = is_free || target.rests.contains({visit.node, i});
      if (!is_known)
        likeliest.emplace_back(
            nodes_[visit.node].logprob + std::log(first * std::max(form.usual_rest(), form.doubt())),
            starts.size());
      sizes.push_back(is_known ? 0 : first * form.doubt() * static_cast<double>(visit.paths.size()));
      starts.push_back({index, i, first, 1, is_known});
    }
  }
  // The likeliest texts are always looked at, since they make the examples and most of the lower bound.
  const std::size_t always =
      std::min<std::size_t>(likeliest.size(), target.paths.sums.empty() ? 2 * most_examples : 2);
  std::ranges::partial_sort(likeliest, likeliest.begin() + static_cast<std::ptrdiff_t>(always),
                            std::greater());
  for (const auto& [logprob, start] : std::span(likeliest).first(always)) {
    starts[start].is_looked_at = true;
    sizes[start] = 0;
  }
  // What the largest cannot use goes to the others.
  double unit = std::reduce(sizes.begin(), sizes.end()) / looks;
  for (int pass = 0; pass < 4; ++pass) {
    double used = 0;
    for (const double size : sizes) used += std::min(size, unit);
    unit = used / looks;
  }
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (starts[i].is_looked_at) continue;
    starts[i].inclusion = std::min(sizes[i] / unit, 1.0);
    starts[i].is_looked_at = next_uniform(look_random_) < starts[i].inclusion;
  }
  return starts;
}

void PathSearch::look_ahead(std::span<const std::vector<Start>> starts, const Round& round,
                            LanguageModel& model, const Monitor& monitor) {
  struct Look {
    Target* target;
    const Form* form;
    std::pair<int, std::size_t> key;
    Rest rest;
  };
  std::vector<Look> looks;
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    for (const Start& start : starts[i]) {
      const std::pair key(round.visits[start.visit].node, start.form);
      if (!start.is_looked_at || targets_[i].rests.contains(key)) continue;
      const Form& form = targets_[i].forms[start.form];
      const bool is_whole =
          form.text.front() == ' ' ||
          targets_[i].sought.is_in(round.visits[start.visit].bytes + form.text, prompt_end_.size());
      looks.push_back({&targets_[i], &form, key, {.first = start.first, .is_whole = is_whole}});
    }
  }
  // A token at a time, so that a form which cannot go on costs no more.
  for (std::size_t read = 1; !looks.empty(); ++read) {
    std::vector<Draw> draws;
    std::vector<Look> open;
    for (const Look& look : looks) {
      const std::span<const TokenId> form = look.form->ids;
      const bool needs_end =
          !look.form->ending.empty() && nodes_[look.key.first].depth + std::ssize(form) < setting_.tokens;
      if (look.rest.tokens == 0 || read >= form.size() + (needs_end ? 1 : 0)) {
        look.target->rests.emplace(look.key, look.rest);
        continue;
      }
      std::vector<TokenId> ids = ids_at(look.key.first);
      ids.insert(ids.end(), form.begin(), form.begin() + static_cast<std::ptrdiff_t>(read));
      Draw& draw = draws.emplace_back(Draw{prefix_with(ids), setting_.sampler});
      if (read < form.size())
        draw.watched = form.subspan(read, 1);
      else
        draw.mass_of = end_sets_.at(look.form->ending);
      open.push_back(look);
    }
    for (std::size_t i = 0;
         const DrawnToken& drawn : std::get<DrawsTokens*>(model.generator())->draw(draws, monitor)) {
      Rest& rest = open[i++].rest;
      if (drawn.masses.empty())
        rest.tokens *= drawn.watched.front();
      else
        std::tie(rest.word_end, rest.sure_end) = std::pair(drawn.masses[0], drawn.masses[1]);
    }
    looks = std::move(open);
  }
}

// The event whose chance a start gives.
bool PathSearch::takes(const Path& path, int depth, const Form& form) const {
  const std::size_t end = depth + form.ids.size();
  return end <= path.ids.size() && std::equal(form.ids.begin(), form.ids.end(), path.ids.begin() + depth) &&
         (end == path.ids.size() || form.ending.empty() ||
          (*end_sets_.at(form.ending)[0])[path.ids[end]] > 0);
}

void PathSearch::add_sums(Target& target, std::span<const Start> starts, const Round& round) const {
  PathSums& all = target.paths;
  const std::size_t first_path = all.sums.size();
  for (const Path& path : round.paths) {
    all.hits.push_back(target.sought.is_in(path.bytes, prompt_end_.size()));
    all.sums.push_back(all.hits.back() ? 1 : 0);
  }
  const std::vector<Form> before = target.forms;
  for (const auto& [index, which, first, inclusion, is_looked_at] : starts) {
    const Visit& visit = round.visits[index];
    Form& form = target.forms[which];
    const auto paths = static_cast<double>(visit.paths.size());
    double chance = first * before[which].usual_rest();
    if (is_looked_at) {
      const Rest& rest = target.rests.at({visit.node, which});
      const double finished = rest.tokens * rest.word_end;
      const double correction = ((first * finished) - chance) / inclusion;
      chance += correction;
      all.shared_variance += (1 - inclusion) * paths * (paths - 1) * correction * correction;
      if (nodes_[visit.node].depth + 1 < setting_.tokens) {
        const double weight = paths * first / inclusion;
        form.weight += weight;
        form.sum += weight * finished;
        form.sum_of_squares += weight * finished * finished;
      }
    }
    for (const int path : visit.paths)
      all.sums[first_path + path] +=
          chance - (takes(round.paths[path], nodes_[visit.node].depth, form) ? 1 : 0);
  }
}

void PathSearch::note_ended_paths(const Round& round) {
  for (std::size_t i = 0; i < round.paths.size(); ++i) {
    const Path& path = round.paths[i];
    if (std::exchange(nodes_[path.node].has_ended, true)) continue;
    const double probability = std::exp(nodes_[path.node].logprob);
    for (Target& target : targets_) {
      if (!target.paths.hits[target.paths.hits.size() - round.paths.size() + i]) {
        target.paths.at_most -= probability;
        continue;
      }
      // Once a space has followed the answer, no later token can undo it.
      std::size_t length = 1;
      const auto is_settled = [&] {
        const std::string& before = round.visits[path.visits[length - 1]].bytes;
        return std::string_view(" \n").find(path.bytes[before.size()]) != std::string_view::npos &&
               target.sought.is_in(before, prompt_end_.size());
      };
      while (length < path.ids.size() && !is_settled()) ++length;
      const int node = length < path.ids.size() ? round.visits[path.visits[length]].node : path.node;
      target.found.emplace(ids_at(node), std::exp(nodes_[node].logprob));
    }
  }
}

void PathSearch::add_paths(int count, LanguageModel& model, const Monitor& monitor) {
  const Round round = sample_round(count, model, monitor);
  // A quarter as many as the paths have steps, unless that leaves an answer too few.
  const double looks =
      std::max(count * setting_.tokens / 4.0 / static_cast<double>(targets_.size()), count / 8.0);
  std::vector<std::vector<Start>> starts;
  for (const Target& target : targets_) {
    monitor.throw_if_stopped();
    starts.push_back(choose_starts(target, round, looks));
  }
  look_ahead(starts, round, model, monitor);
  for (std::size_t i = 0; i < targets_.size(); ++i) add_sums(targets_[i], starts[i], round);
  note_ended_paths(round);
}

Within PathSearch::result(std::size_t answer) const {
  const Target& target = targets_[answer];
  const auto bytes_of = [&](std::span<const TokenId> ids) {
    std::string bytes;
    for (const TokenId id : ids) bytes += tokenizer_->token(id).bytes;
    return bytes;
  };
  struct Text {
    double chance = 0;  // That it is written and has the answer.
    double of_tokens = 0;
    const TokenSet* next = nullptr;  // The tokens after it that the chance counts, if not all.
  };
  std::map<std::vector<TokenId>, Text> texts;
  for (const auto& [ids, probability] : target.found) texts[ids] = {probability, probability};
  for (const auto& [key, rest] : target.rests) {
    const double probability = std::exp(nodes_[key.first].logprob) * rest.first * rest.tokens;
    if (probability == 0 || !rest.is_whole) continue;
    const Form& form = target.forms[key.second];
    std::vector<TokenId> ids = ids_at(key.first);
    std::ranges::copy(form.ids, std::back_inserter(ids));
    texts.emplace(std::move(ids), Text{probability * rest.sure_end, probability,
                                       form.ending.empty() ? nullptr : end_sets_.at(form.ending)[1].get()});
  }
  // A text adds nothing if a shorter one has counted it. In their order, those that it begins with come just
  // before.
  std::vector<const std::pair<const std::vector<TokenId>, Text>*> shorter;
  std::vector<std::pair<double, const std::vector<TokenId>*>> likeliest;
  PathSums sums = target.paths;
  for (const auto& entry : texts) {
    const auto& [ids, text] = entry;
    while (!shorter.empty() &&
           std::ranges::mismatch(shorter.back()->first, ids).in1 != shorter.back()->first.end())
      shorter.pop_back();
    if (std::ranges::any_of(shorter, [&](const auto* each) {
          return !each->second.next || (*each->second.next)[entry.first[each->first.size()]] > 0;
        }))
      continue;
    if (shorter.empty()) likeliest.emplace_back(0, &ids);
    likeliest.back().first += text.chance;
    sums.at_least += text.chance;
    shorter.push_back(&entry);
  }
  Within within = estimate_within(sums);
  std::ranges::stable_sort(likeliest, std::greater(), [](const auto& each) { return each.first; });
  for (const auto& [chance, ids] : likeliest | std::views::take(most_examples)) {
    if (chance > 0)
      within.examples.push_back({decode_lossily(bytes_of(*ids)), std::log(texts.at(*ids).of_tokens), *ids});
  }
  std::ranges::stable_sort(within.examples, std::greater(), &Within::Example::logprob);
  return within;
}

}  // namespace otherwords
