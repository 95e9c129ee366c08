#include "score/proofread/proofreader.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/utf8.h"
#include "models/model_pool.h"
#include "score/proofread/rules.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

// Two insertions at one place clash too, and so does one at the edge of a deletion.
bool clash(const Edit& a, const Edit& b) {
  const bool may_touch = !a.replacement.empty() && !b.replacement.empty() && a.range != b.range;
  return may_touch ? a.range.begin < b.range.end && b.range.begin < a.range.end
                   : a.range.begin <= b.range.end && b.range.begin <= a.range.end;
}

std::string with_edits(const std::string& text, std::vector<const Edit*> edits) {
  std::ranges::sort(edits, {},
                    [](const Edit* each) { return std::pair(each->range.begin, each->range.end); });
  std::string edited;
  std::size_t copied = 0;
  for (const Edit* each : edits) {
    edited.append(text, copied, each->range.begin - copied).append(each->replacement);
    copied = each->range.end;
  }
  return edited.append(text, copied);
}

// Of the hundreds of edits that a sentence has, most are hopeless by their first token, which costs nothing
// to see.
bool is_worth_reading(const Edit& edit, double own_bits, double replaced_bits) {
  using enum EditRule;
  switch (edit.rule) {
    case missing_article:
    case missing_preposition:
    case missing_word:
      return own_bits > -5 && own_bits > replaced_bits - 1;
    case missing_comma:
      return own_bits > -6 && own_bits > replaced_bits - 3;
    case near_word:
    case word_choice:
    case capital:
      return own_bits > replaced_bits;
    case article:
    case preposition:
    case verb_form:
    case word_form:
    case number:
      return own_bits > replaced_bits - 3;
    default:
      return true;
  }
}

}  // namespace

Proofreader::Proofreader(const ScoreRequest& request, const std::string& model, RunContext& context)
    : request_(&request),
      context_(&context),
      dictionary_({&request.dictionary, 1}),
      causal_(model, request.start, context),
      cache_(context.models->cached<Cache>(model, context.monitor)) {
  if (!request.masked_model.empty())
    concerning("masked_model", [&] { masked_.emplace(request.masked_model, context); });
  settings_key_ = fmt::format("{} {} {} {} {} {}\n", request.start, request.masked_model,
                              masked_ ? masked_->model().revision.value_or("") : "", request.caution,
                              request.near_misses, std::hash<std::string>()(request.dictionary));
}

std::optional<ModelReference> Proofreader::masked_model() const {
  return masked_ ? std::optional(masked_->model()) : std::nullopt;
}

std::vector<Proofreader::Judged> Proofreader::judge(const ProofPassage& passage,
                                                    std::span<const Judged> accepted,
                                                    std::vector<Edit> edits) {
  constexpr std::size_t near_tokens = 2;
  constexpr std::size_t far_tokens = 12;
  constexpr double reach_bits = 5;  // What the later words and the masked model may still add.
  std::erase_if(edits, [&](const Edit& each) {
    return std::ranges::any_of(accepted, [&](const Edit& other) { return clash(each, other); });
  });
  if (edits.empty()) return {};
  std::vector<const Edit*> made(accepted.size());
  std::ranges::transform(accepted, made.begin(), [](const Edit& each) { return &each; });
  const std::string text = with_edits(passage.text, made);
  causal_.read(text);

  struct Trial {
    Judged edit;
    std::string text;
    CausalReader::Copy copy;
  };
  std::vector<Trial> trials;
  for (const Edit& each : edits) {
    made.push_back(&each);
    std::string edited = with_edits(passage.text, made);
    made.pop_back();
    if (auto copy = causal_.copy_of(edited)) trials.push_back({{each}, std::move(edited), *std::move(copy)});
  }
  const auto copies = [&] {
    std::vector<const CausalReader::Copy*> all(trials.size());
    std::ranges::transform(trials, all.begin(), [](const Trial& each) { return &each.copy; });
    return all;
  };
  const auto weigh = [&](std::size_t following) {
    for (std::size_t i = 0; const double gain : causal_.gains(copies(), following)) {
      Judged& edit = trials[i++].edit;
      edit.gain_bits = edit.causal_bits = gain;
      edit.lead_bits = gain - margin_of(edit) - request_->caution;
    }
  };
  const auto keep_best = [&](std::size_t most) {
    std::erase_if(trials, [&](const Trial& each) {
      // The web has taught the causal model some misspellings.
      return each.edit.lead_bits < -reach_bits || (each.edit.causal_bits < -1 && each.edit.slips == 0);
    });
    std::ranges::stable_sort(trials, std::greater(), [](const Trial& each) { return each.edit.lead_bits; });
    // A place needs only its best few.
    std::map<std::pair<std::size_t, std::size_t>, int> rivals;
    std::erase_if(trials, [&](const Trial& each) {
      return ++rivals[{each.edit.range.begin, each.edit.range.end}] > 3;
    });
    trials.resize(std::min(trials.size(), most));
  };

  const std::vector<std::pair<double, double>> firsts = causal_.first_tokens(copies());
  std::vector<Trial> all = std::exchange(trials, {});
  for (std::size_t i = 0; i < all.size(); ++i)
    if (is_worth_reading(all[i].edit, firsts[i].first, firsts[i].second)) trials.push_back(std::move(all[i]));
  weigh(near_tokens);
  keep_best(6 + (passage.chunks.size() / 2));
  weigh(far_tokens);
  keep_best(4 + (passage.chunks.size() / 3));

  std::vector<std::string> texts(trials.size());
  std::ranges::transform(trials, texts.begin(), &Trial::text);
  const std::vector<double> from_both_sides =
      masked_ && !texts.empty() ? masked_->gains(text, texts) : std::vector<double>();
  std::vector<Judged> judged;
  for (Trial& each : trials) {
    Judged& edit = judged.emplace_back(std::move(each.edit));
    if (!masked_) continue;
    edit.masked_bits = from_both_sides[judged.size() - 1];
    const double shift = settings_of(edit.rule).masked_weight * (*edit.masked_bits - edit.causal_bits);
    edit.gain_bits += shift;
    edit.lead_bits += shift;
  }
  std::ranges::stable_sort(judged, std::greater(), &Judged::lead_bits);
  return judged;
}

// Two mistakes can hold each other up, as in "she go and have", so that neither correction gains much alone.
std::optional<Proofreader::Judged> Proofreader::partner_of(const ProofPassage& passage,
                                                           std::span<const Judged> accepted,
                                                           const Judged& first,
                                                           std::span<const Judged> others) {
  std::vector<Edit> alike;
  std::ranges::copy_if(others, std::back_inserter(alike),
                       [&](const Edit& each) { return each.rule == first.rule; });
  std::vector<Judged> made(accepted.begin(), accepted.end());
  made.push_back(first);
  const std::vector<Judged> judged = judge(passage, made, std::move(alike));
  return !judged.empty() && judged.front().lead_bits + first.lead_bits > 0 ? std::optional(judged.front())
                                                                           : std::nullopt;
}

// The best edit first. The others are then judged again, since one mistake often has two corrections.
void Proofreader::choose(const ProofPassage& passage, std::vector<Edit> edits, Findings& findings) {
  constexpr double hopeless_bits = 4;
  while (!edits.empty()) {
    std::vector<Judged> judged = judge(passage, findings.accepted, std::exchange(edits, {}));
    const std::size_t before = findings.accepted.size();
    const auto helps = [](const Judged& each) { return each.gain_bits > 0; };
    auto best = std::ranges::find_if(judged, helps);
    // Dropping a verb or changing its tense mends its agreement too, but changes what is said.
    const auto agreeing = std::ranges::find_if(best, judged.end(), [&](const Judged& each) {
      return each.rule == EditRule::agreement && each.range.begin == best->range.begin &&
             each.lead_bits > 0 && helps(each);
    });
    if (agreeing != judged.end() && best->range.end > best->range.begin) best = agreeing;
    const auto verb = std::ranges::find_if(
        judged, [&](const Judged& each) { return helps(each) && each.rule == EditRule::agreement; });
    if (best != judged.end() && best->lead_bits > 0) {
      findings.accepted.push_back(*best);
    } else if (const auto partner = verb != judged.end()
                                        ? partner_of(passage, findings.accepted, *verb, judged)
                                        : std::nullopt) {
      // Neither has its gain without the other.
      for (const Judged& each : {*verb, *partner}) {
        Judged& own = findings.accepted.emplace_back(each);
        own.gain_bits = (verb->gain_bits + partner->gain_bits) / 2;
        own.lead_bits = (verb->lead_bits + partner->lead_bits) / 2;
      }
    }
    const std::span<const Judged> made = std::span(findings.accepted).subspan(before);
    for (Judged& each : judged) {
      const auto is_it = [&](const Edit& other) {
        return other.range == each.range && other.replacement == each.replacement;
      };
      if (std::ranges::any_of(made, is_it)) continue;
      if (!made.empty() && each.lead_bits > -hopeless_bits &&
          std::ranges::none_of(made, [&](const Edit& other) { return clash(each, other); })) {
        edits.push_back(each);
      } else if (request_->near_misses) {
        findings.declined.push_back(std::move(each));
      }
    }
  }
}

// A model that has seen a misspelling once expects it again, so the first is judged without the others, for
// them all.
void Proofreader::correct_repeated_misspellings(const ProofPassage& passage, Findings& findings) {
  std::map<std::string_view, std::vector<std::size_t>> places;
  for (std::size_t i = 0; i < passage.chunks.size(); ++i)
    if (is_open_to_edits(passage, i, dictionary_)) places[passage.at(passage.chunks[i].word)].push_back(i);
  for (const auto& [word, copies] : places) {
    if (copies.size() < 2 || dictionary_.accepts(word)) continue;
    ProofPassage head = passage;
    head.chunks.resize(copies[1]);
    head.text.resize(head.chunks.back().whole.end);
    Findings first;
    choose(head, spelling_edits(head, copies[0], dictionary_), first);
    for (const Judged& each : first.accepted) {
      for (const std::size_t copy : copies) {
        const std::size_t shift = passage.chunks[copy].word.begin - passage.chunks[copies[0]].word.begin;
        findings.accepted.emplace_back(each).range = {each.range.begin + shift, each.range.end + shift};
      }
    }
  }
}

const Proofreader::Findings& Proofreader::findings_in(const ProofPassage& passage) {
  constexpr std::size_t most_remembered = 10'000;
  std::string key = settings_key_ + passage.text;
  for (const Chunk& each : passage.chunks)
    key += static_cast<char>((each.is_own ? 1 : 0) + (each.is_plain ? 2 : 0) + (each.opens_sentence ? 4 : 0));
  if (const auto known = cache_->findings.find(key); known != cache_->findings.end()) return known->second;
  Findings findings;
  correct_repeated_misspellings(passage, findings);
  // Spelling first, since a misspelled word makes its neighbours look wrong.
  for (const auto edits_of : {spelling_edits, grammar_edits}) {
    if (edits_of == grammar_edits && repeats_on_purpose(passage)) break;
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < passage.chunks.size(); ++i)
      if (passage.chunks[i].is_own)
        std::ranges::move(edits_of(passage, i, dictionary_), std::back_inserter(edits));
    choose(passage, std::move(edits), findings);
  }
  std::erase_if(findings.accepted, [&](const Judged& each) {
    return std::ranges::any_of(passage.chunks, [&](const Chunk& chunk) {
      return !chunk.is_own && each.range.begin >= chunk.word.begin && each.range.begin < chunk.word.end &&
             each.rule <= EditRule::misspelled_opening;
    });
  });
  if (cache_->findings.size() >= most_remembered) cache_->findings.clear();
  return cache_->findings[key] = std::move(findings);
}

// As long as the models can read them, which only a tiny one cannot.
std::vector<ProofPassage> Proofreader::readable_passages(const std::string& text) const {
  const auto fits = [&](const ProofPassage& each) {
    return causal_.can_read(each.text) && (!masked_ || masked_->can_read(each.text));
  };
  std::vector<ProofPassage> passages;
  for (std::size_t most_words = 48; most_words > 0; most_words /= 2) {
    passages = find_passages(text, most_words);
    if (std::ranges::all_of(passages, [&](const ProofPassage& each) {
          return !is_in_known_language(each, dictionary_) || fits(each);
        }))
      break;
  }
  std::erase_if(passages, [&](const ProofPassage& each) {
    return is_in_known_language(each, dictionary_) && !fits(each);
  });
  return passages;
}

void Proofreader::check(ScoreCondition& condition, const std::function<void(std::size_t)>& on_passage) {
  const IndexedText text(condition.prompt);
  const std::vector<ProofPassage> passages = readable_passages(condition.prompt);
  std::vector<bool> is_known(passages.size());
  std::size_t foreign_bytes = 0;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    is_known[i] = is_in_known_language(passages[i], dictionary_);
    foreign_bytes += is_known[i] ? 0 : passages[i].text.size();
  }
  // In a text that is mostly foreign, a short sentence passes for English by chance.
  const bool is_foreign = 3 * foreign_bytes > 2 * condition.prompt.size();
  std::vector<TextCorrection> corrections;
  std::vector<TextCorrection> near_misses;
  std::vector<TextRange> unchecked;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    const ProofPassage& passage = passages[i];
    context_->monitor.throw_if_stopped();
    on_passage(passage.begin);
    const auto place = [&](std::size_t byte) {
      return text.offset_at(static_cast<std::ptrdiff_t>(passage.begin + byte));
    };
    if (is_foreign || !is_known[i]) {
      unchecked.push_back({place(0), place(passage.text.size())});
      continue;
    }
    const auto correction_of = [&](const Judged& each) {
      return TextCorrection{place(each.range.begin),
                            place(each.range.end),
                            each.replacement,
                            kind_of(each, passage.at(each.range)),
                            each.gain_bits,
                            each.gain_bits - each.lead_bits,
                            std::string(name_of(each.rule)),
                            each.causal_bits,
                            each.masked_bits};
    };
    const Findings& findings = findings_in(passage);
    std::vector<TextCorrection> own(findings.accepted.size());
    std::ranges::transform(findings.accepted, own.begin(), correction_of);
    std::ranges::sort(own, {}, [](const TextCorrection& each) { return std::pair(each.start, each.end); });
    // The parts of a long sentence may both correct the gap between them.
    std::erase_if(
        own, [&, last = corrections.empty() ? TextCorrection{-1, -1} : corrections.back()](
                 const TextCorrection& each) { return each.start < last.end || each.end == last.start; });
    std::ranges::move(own, std::back_inserter(corrections));
    std::ranges::transform(findings.declined, std::back_inserter(near_misses), correction_of);
  }
  // Only now, so that a text that a stop cut short does not pass for a checked one.
  condition.corrections = std::move(corrections);
  condition.near_misses = std::move(near_misses);
  condition.unchecked = std::move(unchecked);
}

}  // namespace otherwords
