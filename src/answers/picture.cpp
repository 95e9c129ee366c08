
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "answers/document.h"
#include "terminal/terminal.h"
#include "text/letter_case.h"
#include "text/units.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t most_answers_shown = 30;

// With a digit more than in a tree, since answers are compared with each other.
std::string percent_or_none(std::optional<double> logprob) {
  if (!logprob) return "0";
  const double value = 100 * std::exp(*logprob);
  if (value >= 99.5 || value < 0.001) return percent(*logprob);
  return value >= 9.95 ? fmt::format("{:.1f}%", value) : fmt::format("{:#.2g}%", value);
}

std::string signed_bits(std::optional<double> bits) { return bits ? fmt::format("{:+.1f}", *bits) : "none"; }

std::vector<std::string> own_cells(const Answer& answer) {
  if (!answer.logprob) return {"0"};
  const AnswerForm& form = answer.forms.front();
  return {percent_or_none(answer.logprob), answer.share ? percent_or_none(std::log(*answer.share)) : "none",
          percent_or_none(answer.per_token_logprob), signed_bits(answer.pmi_bits),
          fmt::format("{}{} {:>4}", make_edges_visible(form.text), form.retokenized ? "*" : "",
                      fmt::format("{:.0f}%", 100 * std::exp(*form.logprob - *answer.logprob)))};
}

std::vector<std::string> compared_cells(std::span<const AnswersCondition> conditions, std::size_t index,
                                        int AnswerRanks::* order) {
  std::vector<std::string> cells;
  for (const AnswersCondition& condition : conditions) {
    const Answer& answer = condition.answers[index];
    cells.push_back(
        order == &AnswerRanks::pmi
            ? signed_bits(answer.pmi_bits)
            : percent_or_none(order == &AnswerRanks::per_token ? answer.per_token_logprob : answer.logprob));
    if (&condition != conditions.data() && order == &AnswerRanks::probability)
      cells.push_back(answer.log_ratio ? fmt::format("×{:.3g}", std::exp(*answer.log_ratio)) : "none");
  }
  return cells;
}

std::string_view without_article(std::string_view form) {
  for (const std::string_view article : {"a ", "an ", "A ", "An "}) {
    if (form.starts_with(article)) return form.substr(article.size());
  }
  return form;
}

// With any other word of its group that leads in some condition, such as `waitress` beside `waiter`.
std::string answer_name(std::span<const AnswersCondition> conditions, std::size_t index) {
  std::string name = conditions.front().answers[index].text;
  for (const AnswersCondition& condition : conditions) {
    const std::vector<AnswerForm>& forms = condition.answers[index].forms;
    if (forms.empty()) continue;
    const std::string leader(without_article(without_edge_space(forms.front().text)));
    const bool is_spelling = in_lower_case(leader).ends_with(
        in_lower_case(without_article(without_edge_space(condition.answers[index].text))));
    if (!is_spelling && name.find(" / " + leader) == std::string::npos) name.append(" / ").append(leader);
  }
  return make_edges_visible(name);
}

std::vector<std::string> answers_header(std::span<const AnswersCondition> conditions,
                                        int AnswerRanks::* order) {
  if (conditions.size() == 1)
    return {"answer", "probability", "share", "per token", "PMI, bits", "main form, its part"};
  std::vector<std::string> header{order == &AnswerRanks::pmi
                                      ? "PMI, bits"
                                      : (order == &AnswerRanks::per_token ? "per token" : "probability")};
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    header.push_back(fmt::format("[{}]", i + 1));
    if (i > 0 && order == &AnswerRanks::probability) header.push_back(fmt::format("[{}]/[1]", i + 1));
  }
  return header;
}

}  // namespace

// The answers in order of their best rank in any condition. With several conditions they stand side by side,
// with ratios.
std::optional<std::string> AnswersDocument::picture(const ViewOptions& view, const Terminal& terminal) const {
  auto order = view.rank_by == "token" ? &AnswerRanks::per_token : &AnswerRanks::probability;
  if (view.rank_by == "pmi") order = &AnswerRanks::pmi;
  std::string text;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const AnswersCondition& each = conditions[i];
    const std::string start = each.start_tokens > 0
                                  ? fmt::format(" · after {}", make_visible(each.prompt_tokens.front().bytes))
                                  : "";
    const std::string facts =
        fmt::format("{}{}{} · premise \"{}\" · {} goes to no candidate", make_visible(each.model.id),
                    each.chat ? ", chat" : "", start, make_edges_visible(each.premise),
                    each.other_probability > 0 ? percent(std::log(each.other_probability)) : "nothing");
    text += fmt::format("{}{}\n{}\n", conditions.size() > 1 ? fmt::format("[{}] ", i + 1) : "",
                        terminal.styled(Style::strong, make_edges_visible(each.prompt)),
                        terminal.styled(Style::faint, facts));
  }

  std::vector<std::size_t> indices(conditions.front().answers.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::stable_sort(indices, {}, [&](std::size_t i) {
    const auto rank = [&](const AnswersCondition& each) { return each.answers[i].ranks.*order; };
    return rank(*std::ranges::min_element(conditions, {}, rank));
  });
  std::vector<std::vector<std::string>> rows{answers_header(conditions, order)};
  for (const std::size_t i : std::span(indices).first(std::min(indices.size(), most_answers_shown))) {
    const Answer& answer = conditions.front().answers[i];
    std::vector<std::string>& row =
        rows.emplace_back(conditions.size() == 1 ? own_cells(answer) : compared_cells(conditions, i, order));
    row.insert(row.begin(), answer_name(conditions, i));
  }
  text += "\n" + draw_table(rows, terminal);
  if (indices.size() > most_answers_shown) {
    text += terminal.styled(Style::faint, fmt::format("and {} more; --per answer gives them all.",
                                                      indices.size() - most_answers_shown)) +
            "\n";
  }
  return text;
}

}  // namespace otherwords
