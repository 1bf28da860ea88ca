#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/symbol_table.hpp"
#include "formats/text.hpp"
#include "nerode/formats/automaton_file.hpp"

namespace nerode {

/// An automaton as a file lists it: named states, and edges in any order.
class ListedAutomaton {
 public:
  /// It is an acceptor unless a state or an edge gets a label with a name.
  explicit ListedAutomaton(const Text& text, Traces traces = Traces::none)
      : text_(text), traces_(traces) {}

  /// The first state named is the start.
  State state_named(std::string_view name);

  /// Otherwise the labels are those that are used, in their usual order.
  void declare_classes(Labelling classes) { declared_ = std::move(classes); }
  void accept(State state) { accepting_.push_back(state); }
  void set_label(State state, std::string_view name) {
    labelled_.emplace_back(state, label_named(name, 0));
  }
  void add_edge(State source, std::string_view symbol, State target, std::size_t line,
                std::string_view output = {});

  /// Throws InputError if the edges make an NFA. Notes states that the start does not reach, since
  /// the file's author may have meant another start.
  [[nodiscard]] Dfa to_dfa(const Context& context) const;

 private:
  struct Edge {
    State source;
    Symbol symbol;
    State target;
    std::size_t line;
    Label output;
  };
  Label label_named(std::string_view name, std::size_t line);
  [[noreturn]] void refuse_as_nfa(const Edge& second) const;

  const Text& text_;
  Traces traces_;
  std::unordered_map<std::string_view, State> states_;  // The names outlive this object.
  std::vector<std::string_view> names_;
  SymbolTable symbols_;
  std::vector<State> accepting_;

  std::optional<Labelling> declared_;
  SymbolTable label_names_;
  std::vector<std::pair<State, Label>> labelled_;
  std::vector<Edge> edges_;
};

/// As OpenFst prints one: a real number, or Infinity.
inline bool is_weight(std::string_view text) { return parse_number<double>(text).has_value(); }

AutomatonFile parse_dot(const Text& text, const Context& context = {});
Dfa parse_att(const Text& text, const Context& context = {});

}  // namespace nerode
