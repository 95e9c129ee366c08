#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <ranges>

#include "answers/document.h"
#include "answers/why/picture.h"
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

std::string chance_text(double probability) {
  return percent_or_none(probability > 0 ? std::optional(std::log(probability)) : std::nullopt);
}

std::string interval_text(const Within& within) {
  return fmt::format("{} to {}", chance_text(within.low), chance_text(within.high));
}

enum class Order : std::uint8_t { probability, within, per_token, pmi };

Order order_of(std::span<const AnswersCondition> conditions, std::string_view rank_by) {
  const bool has_within =
      std::ranges::any_of(conditions, [](const AnswersCondition& each) { return each.within.has_value(); });
  if (rank_by == "within" && !has_within)
    throw Error(ErrorCode::bad_request,
                "Nothing was sought within the next tokens; run it with within, or rank by something else.",
                "rank_by");
  if (rank_by == "within" || (rank_by == "auto" && has_within)) return Order::within;
  if (rank_by == "token") return Order::per_token;
  return rank_by == "pmi" ? Order::pmi : Order::probability;
}

// Higher comes first.
double standing(const Answer& answer, Order order) {
  switch (order) {
    case Order::within:
      return answer.within ? answer.within->probability : -1;
    case Order::per_token:
      return -answer.ranks.per_token;
    case Order::pmi:
      return -answer.ranks.pmi;
    case Order::probability:
      break;
  }
  return -answer.ranks.probability;
}

struct Column {
  std::string name;
  std::function<std::string(const Answer&)> cell;
};

std::vector<Column> own_columns(const AnswersCondition& condition, Order order) {
  const Column probability{order == Order::within ? "at once" : "probability",
                           [](const Answer& each) { return percent_or_none(each.logprob); }};
  const Column share{"share", [](const Answer& each) { return each.share ? chance_text(*each.share) : ""; }};
  const Column per_token{"per token", [](const Answer& each) {
                           return each.logprob ? percent_or_none(each.per_token_logprob) : "";
                         }};
  const Column pmi{"PMI, bits",
                   [](const Answer& each) { return each.logprob ? signed_bits(each.pmi_bits) : ""; }};
  const Column main_form{"main form, its part", [](const Answer& each) -> std::string {
                           if (!each.logprob) return "";
                           const AnswerForm& form = each.forms.front();
                           return fmt::format(
                               "{}{} {:>4}", make_edges_visible(form.text), form.retokenized ? "*" : "",
                               fmt::format("{:.0f}%", 100 * std::exp(*form.logprob - *each.logprob)));
                         }};
  if (condition.blank == BlankMethod::causal) {
    const auto surprisal = [](const Answer& each) {
      return each.text_logprob ? fmt::format("{:.1f}", -*each.text_logprob / std::numbers::ln2) : "";
    };
    return {share, {"whole text, bits", surprisal}, main_form};
  }
  if (condition.blank) return {probability, share, per_token, main_form};
  if (!condition.within) return {probability, share, per_token, pmi, main_form};
  const Column within{fmt::format("within {}", condition.within->tokens),
                      [](const Answer& each) { return chance_text(each.within->probability); }};
  const Column interval{"95% interval", [](const Answer& each) { return interval_text(*each.within); }};
  if (order != Order::within) return {probability, share, per_token, pmi, main_form, within};
  if (condition.within->counted) return {within, interval, probability};
  return {within,
          interval,
          {"at least", [](const Answer& each) { return chance_text(each.within->at_least); }},
          probability};
}

std::vector<std::string> compared_cells(std::span<const AnswersCondition> conditions, std::size_t index,
                                        Order order) {
  std::vector<std::string> cells;
  for (const AnswersCondition& condition : conditions) {
    const Answer& answer = condition.answers[index];
    if (order == Order::within) {
      cells.push_back(answer.within ? chance_text(answer.within->probability) : "");
      cells.push_back(answer.within ? interval_text(*answer.within) : "");
      continue;
    }
    cells.push_back(order == Order::pmi ? signed_bits(answer.pmi_bits)
                                        : percent_or_none(order == Order::per_token ? answer.per_token_logprob
                                                                                    : answer.logprob));
    if (&condition != conditions.data() && order == Order::probability)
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

std::vector<std::string> compared_header(std::size_t conditions, Order order) {
  constexpr std::array names{"probability", "within", "per token", "PMI, bits"};
  std::vector<std::string> header{names[static_cast<std::size_t>(order)]};
  for (std::size_t i = 1; i <= conditions; ++i) {
    header.push_back(fmt::format("[{}]", i));
    if (order == Order::within) header.emplace_back("95% interval");
    if (i > 1 && order == Order::probability) header.push_back(fmt::format("[{}]/[1]", i));
  }
  return header;
}

std::string facts_of(const AnswersCondition& each) {
  const std::string model = make_visible(each.model.id) + (each.chat ? ", chat" : "");
  const std::string rest = each.other_probability > 0 ? percent(std::log(each.other_probability)) : "nothing";
  if (each.blank == BlankMethod::causal)
    return model + " · the candidates share the blank by the probability of the whole text";
  if (each.blank)
    return fmt::format("{} · fills the blank from both sides · {} goes to no candidate", model, rest);
  const std::string start =
      each.start_tokens > 0 ? fmt::format(" · after {}", make_visible(each.prompt_tokens.front().bytes)) : "";
  return fmt::format("{}{} · premise \"{}\" · {} goes to no candidate", model, start,
                     make_edges_visible(each.premise), rest);
}

std::string within_note(const AnswersCondition& condition) {
  const WithinSearch& search = *condition.within;
  return fmt::format(
      "{} by the chance that the next {} tokens contain them, {} {} sampled texts.",
      search.automatic ? "A reply hardly ever opens with a candidate, so they are ranked" : "They are ranked",
      search.tokens, search.counted ? "counted in" : "summed along", fmt::group_digits(search.paths));
}

std::string likeliest_texts(const AnswersCondition& condition, std::span<const std::size_t> order,
                            const Terminal& terminal) {
  constexpr std::size_t most = 5;
  std::string text;
  for (const std::size_t i : order.first(std::min(order.size(), most))) {
    const Answer& answer = condition.answers[i];
    if (answer.within->examples.empty()) continue;
    const Within::Example& example = answer.within->examples.front();
    text += terminal.paragraph(fmt::format("{:>9}  ", percent_or_none(example.logprob)), example.text,
                               Style::plain);
  }
  return text.empty()
             ? ""
             : "\n" + terminal.paragraph("", "The likeliest text that was found with each:", Style::faint) +
                   text;
}

}  // namespace

// The answers in order of their best rank in any condition. With several conditions they stand side by side,
// with ratios.
std::optional<std::string> AnswersDocument::picture(const ViewOptions& view, const Terminal& terminal) const {
  const Order order = order_of(conditions, view.rank_by);
  const auto mark = [&](std::size_t i) { return conditions.size() > 1 ? fmt::format("[{}] ", i + 1) : ""; };
  std::string text;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    text += fmt::format("{}{}\n{}\n", mark(i),
                        terminal.styled(Style::strong, make_edges_visible(conditions[i].prompt)),
                        terminal.styled(Style::faint, facts_of(conditions[i])));
  }
  if (order == Order::within)
    text += terminal.paragraph(
        "",
        within_note(*std::ranges::find_if(
            conditions, [](const AnswersCondition& each) { return each.within.has_value(); })),
        Style::faint);

  std::vector<std::size_t> indices(conditions.front().answers.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::stable_sort(indices, std::greater(), [&](std::size_t i) {
    return std::ranges::max(conditions | std::views::transform([&](const AnswersCondition& each) {
                              return standing(each.answers[i], order);
                            }));
  });
  const std::vector<Column> columns = own_columns(conditions.front(), order);
  std::vector<std::vector<std::string>> rows{{"answer"}};
  if (conditions.size() > 1)
    rows.front() = compared_header(conditions.size(), order);
  else
    std::ranges::transform(columns, std::back_inserter(rows.front()), &Column::name);
  for (const std::size_t i : std::span(indices).first(std::min(indices.size(), most_answers_shown))) {
    std::vector<std::string>& row = rows.emplace_back(1, answer_name(conditions, i));
    if (conditions.size() > 1)
      std::ranges::move(compared_cells(conditions, i, order), std::back_inserter(row));
    else
      std::ranges::transform(columns, std::back_inserter(row),
                             [&](const Column& each) { return each.cell(conditions.front().answers[i]); });
  }
  text += "\n" + draw_table(rows, terminal);
  if (indices.size() > most_answers_shown) {
    text += terminal.styled(Style::faint, fmt::format("and {} more; --per answer gives them all.",
                                                      indices.size() - most_answers_shown)) +
            "\n";
  }
  if (order == Order::within && conditions.size() == 1)
    text += likeliest_texts(conditions.front(), indices, terminal);
  for (std::size_t i = 0; i < conditions.size(); ++i)
    text += draw_influences(conditions[i], mark(i), indices, terminal);
  return text;
}

}  // namespace otherwords
